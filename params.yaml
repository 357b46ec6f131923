# The demo: small real models on model-written data. heedful's docs/params.md describes every key.
preset: demo
seed: 0

runtime:
  device: auto
  precision: auto
  batch_tokens: auto

sources:
  files:
    dialogues: {path: data/sample/dialogues.jsonl, format: personachat}
    highlights_dev: {path: data/sample/highlights.jsonl, format: persona-highlights, where: {split: dev}}
    highlights_test: {path: data/sample/highlights.jsonl, format: persona-highlights, where: {split: test}}
    nli_train: {path: data/sample/nli_train.jsonl, format: nli}
    nli_sample: {path: data/sample/nli_test.jsonl, format: nli}
  hub: {}

models:
  hub:
    dialogue: {id: google-t5/t5-small, revision: df1b051c49625cf57a3d0d8d3863ed4d13564fe4}
    minilm: {id: cross-encoder/nli-MiniLM2-L6-H768, revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d}
  folders: {}
  vectors: {}

focus:
  tasks:
    dialogue:
      data:
        finetune: {source: dialogues, limit: null}
        vectors: {source: dialogues, limit: null}
        dev: {source: highlights_dev, limit: null}
        test: {source: highlights_test, limit: null}
      layout: {prefix: "reply: ", separator: " ", lowercase: true, max_input_tokens: 256, max_target_tokens: 64, keep: end}
      finetune: {epochs: 2, batch_size: 16, lr: 5e-4}
      highlights: {share: 0.25, min: 1, max: 3}
      vectors: {epochs: 2, batch_size: 16, lr: 1e-2}
      offsets: [0.5, 1, 2, 3]
      evaluation:
        decoding: {beams: 4, min_tokens: 6, max_tokens: 32, no_repeat_ngram: 3}
        generation_limit: null
      attribution_limit: null
      summaries: false
  attributions: [loo, cross-loo]
  baselines:
    vanilla: {}
  vectors:
    focus: {attribution: loo, recipe: {}, dial: {strength: 1, curve: [], random: true}}
  bertscore: {}

order:
  sets:
    nli_sample: {source: nli_sample, split: test, permutations: {count: 20}}
  training:
    minilm: {source: nli_train}
  trained: {}
  bags:
    bag-of-words: {data: minilm}
  classifiers:
    minilm: {sets: {nli_sample: null}}
    bag-of-words: {sets: {nli_sample: null}}
  hardening:
    models: [minilm]
    methods:
      control: {training: {epochs: 2, batch_size: 16, lr: 3e-5}}
      max-entropy: {training: {epochs: 2, batch_size: 16, lr: 3e-5}}
  mini_trees: {}
  studies: {}

report:
  more_seeds: []
  tolerances: {}
