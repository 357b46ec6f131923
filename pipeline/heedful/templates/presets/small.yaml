# Public data, subsampled to run on two cores. heedful's docs/params.md describes every key.
preset: small
seed: 0

runtime:
  device: auto
  precision: auto
  batch_tokens: auto

sources:
  files: {}
  hub:
    personachat_train: {id: AlekseyKorshuk/persona-chat, split: train, format: personachat}
    highlights_dev:
      id: json
      url: &highlights https://raw.githubusercontent.com/Question406/LearningToFocus/e1cc20e9337a5356ffb3b60190a0f14eaba43bc2/resource/AMT_dataset/persona_highlight.json
      format: persona-highlights
      where: {split: dev}
    highlights_test:
      id: json
      url: *highlights
      format: persona-highlights
      where: {split: test}
    mnli_train: {id: nyu-mll/multi_nli, split: train, format: nli}
    mnli_matched: {id: nyu-mll/multi_nli, split: validation_matched, format: nli}

models:
  hub:
    dialogue: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    roberta-large: {id: FacebookAI/roberta-large-mnli, revision: 2a8f12d27941090092df78e4ba6f0928eb5eac98}
    minilm: {id: cross-encoder/nli-MiniLM2-L6-H768, revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d}
  folders: {}

focus:
  tasks:
    dialogue:
      data:
        finetune: {source: personachat_train, limit: 9600}
        vectors: {source: personachat_train, limit: 4800, skip: 9600}
        dev: {source: highlights_dev, limit: null}
        test: {source: highlights_test, limit: null}
      layout: {prefix: "", separator: "\n", lowercase: true, max_input_tokens: 256, max_target_tokens: 128, keep: end}
      finetune: {epochs: 1, batch_size: 16, lr: 6e-5}
      highlights: {share: 0.25, min: 1, max: 3}
      vectors: {epochs: 1, batch_size: 16, lr: 5e-3}
      evaluation:
        decoding: {beams: 10, min_tokens: 20, max_tokens: 128, no_repeat_ngram: 5}
        generation_limit: 500
  baselines: [vanilla]
  vectors:
    focus: {attribution: loo}

order:
  sets:
    mnli_matched: {split: dev, limit: 500}
  permutations: {count: 100}
  classifiers:
    roberta-large: {limit: 200, cue_free: false}
    minilm: {limit: null, cue_free: true}
  hardening:
    models:
      minilm: {source: mnli_train, limit: 9600}
    methods:
      max-entropy:
        permutations: 1
        weight: 1.0
        training: {epochs: 1, batch_size: 16, lr: 3e-5}
