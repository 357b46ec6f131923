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
    news_train: {id: abisee/cnn_dailymail, config: 3.0.0, split: "train[:5000]", format: cnn-dailymail}
    news_dev:
      id: json
      url: &news https://raw.githubusercontent.com/Question406/LearningToFocus/e1cc20e9337a5356ffb3b60190a0f14eaba43bc2/resource/AMT_dataset/dailymail_highlight.json
      format: news-highlights
      where: {split: dev}
    news_test:
      id: json
      url: *news
      format: news-highlights
      where: {split: test}
    mnli_train: {id: nyu-mll/multi_nli, split: train, format: nli}
    mnli_matched: {id: nyu-mll/multi_nli, split: validation_matched, format: nli}

models:
  hub:
    dialogue: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    news: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    scorer: {id: FacebookAI/roberta-large, revision: 722cf37b1afa9454edce342e7895e588b6ff1d59}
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
      offsets: [0.5, 1, 1.5, 2, 3]
      evaluation:
        decoding: {beams: 10, min_tokens: 20, max_tokens: 128, no_repeat_ngram: 5}
        generation_limit: 500
      attribution_limit: 1000
      summaries: false
    news:
      data:
        finetune: {source: news_train, limit: 1600}
        vectors: {source: news_train, limit: 480, skip: 1600}
        dev: {source: news_dev, limit: 100}
        test: {source: news_test, limit: 200}
      layout: {prefix: "", separator: " ", lowercase: false, max_input_tokens: 512, max_target_tokens: 142, keep: start}
      finetune: {epochs: 1, batch_size: 8, lr: 6e-5}
      highlights: {share: 1, of: target, min: 2, max: 5}
      vectors: {epochs: 2, batch_size: 8, lr: 5e-3}
      offsets: [0.25, 0.5, 1, 2, 3]
      evaluation:
        decoding: {beams: 4, min_tokens: 56, max_tokens: 142, no_repeat_ngram: 3, length_penalty: 2}
        generation_limit: 100
        lead: 3
      attribution_limit: 200
      summaries: true
  attributions: [loo, attention, grad-norm, grad-input, cross-loo, gate]
  baselines:
    vanilla: {}
    padding: {}
    keywords:
      dialogue: {count: 2, max_words: 3}
      news: {count: 3, max_words: 5}
  vectors:
    focus: {attribution: loo, head_offsets: false, dial: {strength: 1, curve: [0.5, 1.5], random: true}}
    focus-plus: {attribution: cross-loo, head_offsets: true, dial: {strength: 1, curve: [0.5, 1.5], random: false}}
  bertscore:
    scorer: {layer: 17}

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
