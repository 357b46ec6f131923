# What `heedful init --data DIR` puts in place of each Hub source. Paths are under DIR.
personachat_train: {path: personachat/train_sample.jsonl.gz, format: personachat}
highlights_dev: {path: personachat/human_highlights.json.gz, format: persona-highlights, where: {split: dev}}
highlights_test: {path: personachat/human_highlights.json.gz, format: persona-highlights, where: {split: test}}
mnli_train: {path: nli/mnli_train_sample.jsonl.gz, format: nli}
mnli_matched: {path: nli/mnli_matched.jsonl.gz, format: nli}
