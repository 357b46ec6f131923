# What `heedful init --data DIR` changes in a preset.

# The file that stands for each Hub source. Paths are under DIR.
sources:
  personachat_train: {path: personachat/train_sample.jsonl.gz, format: personachat}
  highlights_dev: {path: personachat/human_highlights.json.gz, format: persona-highlights, where: {split: dev}}
  highlights_test: {path: personachat/human_highlights.json.gz, format: persona-highlights, where: {split: test}}
  news_train: {path: cnn_dailymail/train_sample.jsonl.gz, format: cnn-dailymail}
  news_dev: {path: cnn_dailymail/human_highlights.jsonl.gz, format: news-highlights, where: {split: dev}}
  news_test: {path: cnn_dailymail/human_highlights.jsonl.gz, format: news-highlights, where: {split: test}}
  mnli_train: {path: nli/mnli_train_sample.jsonl.gz, format: nli}
  mnli_matched: {path: nli/mnli_matched.jsonl.gz, format: nli}
  mnli_mismatched: {path: nli/mnli_mismatched.jsonl.gz, format: nli}
  mnli_speech: {path: nli/mnli_matched.jsonl.gz, format: nli, where: {genre: telephone}}
  snli_dev: {path: nli/snli_dev.jsonl.gz, format: nli}
  snli_test: {path: nli/snli_test.jsonl.gz, format: nli}
  anli_r1: {path: nli/anli_r1_dev.jsonl.gz, format: nli}
  anli_r2: {path: nli/anli_r2_dev.jsonl.gz, format: nli}
  anli_r3: {path: nli/anli_r3_dev.jsonl.gz, format: nli}
  hans: {path: nli/hans_sample.jsonl.gz, format: nli}
  ocnli_train: {path: nli/ocnli_train_sample.jsonl.gz, format: nli}
  ocnli_dev: {path: nli/ocnli_dev.jsonl.gz, format: nli}

# The local news highlights are not the paper's set: most of their targets are one sentence.
news_decoding: {min_tokens: 10, max_tokens: 32, length_penalty: 1}
