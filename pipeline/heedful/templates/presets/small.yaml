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
    news_train: {id: abisee/cnn_dailymail, revision: 96df5e686bee6baa90b8bee7c28b81fa3fa6223d, config: 3.0.0, split: "train[:5000]", format: cnn-dailymail}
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
    mnli_train: {id: nyu-mll/multi_nli, revision: &mnli da70db2af9d09693783c3320c4249840212ee221, split: train, format: nli}
    mnli_matched: {id: nyu-mll/multi_nli, revision: *mnli, split: validation_matched, format: nli}
    mnli_mismatched: {id: nyu-mll/multi_nli, revision: *mnli, split: validation_mismatched, format: nli}
    mnli_speech: {id: nyu-mll/multi_nli, revision: *mnli, split: validation_matched, format: nli, where: {genre: telephone}}
    snli_dev: {id: stanfordnlp/snli, revision: &snli cdb5c3d5eed6ead6e5a341c8e56e669bb666725b, split: validation, format: nli}
    snli_test: {id: stanfordnlp/snli, revision: *snli, split: test, format: nli}
    anli_r1: {id: facebook/anli, revision: &anli 8e4813d81f46d313dac7892e1c28076917cfcdf9, split: dev_r1, format: nli}
    anli_r2: {id: facebook/anli, revision: *anli, split: dev_r2, format: nli}
    anli_r3: {id: facebook/anli, revision: *anli, split: dev_r3, format: nli}
    hans: {id: json, url: "https://raw.githubusercontent.com/tommccoy1/hans/7299f6f657089ce06a0f98e7e81f8d0f5b7741ce/heuristics_evaluation_set.jsonl", format: nli}
    ocnli_train: {id: clue/clue, revision: &clue 28178267a609dd08bdc703dd6c931dfc2c2f4431, config: ocnli, split: train, format: nli}
    ocnli_dev: {id: clue/clue, revision: *clue, config: ocnli, split: validation, format: nli}

models:
  hub:
    dialogue: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    news: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    scorer: {id: FacebookAI/roberta-large, revision: 722cf37b1afa9454edce342e7895e588b6ff1d59}
    roberta-large: {id: FacebookAI/roberta-large-mnli, revision: 2a8f12d27941090092df78e4ba6f0928eb5eac98}
    minilm: {id: cross-encoder/nli-MiniLM2-L6-H768, revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d}
    bart-large: {id: facebook/bart-large-mnli, revision: d7645e127eaf1aefc7862fd59a17a5aa8558b8ce}
    distilbert-base: {id: distilbert/distilbert-base-uncased, revision: 12040accade4e8a0f71eabdb258fecc2e7e948be}
    mbert-base: {id: google-bert/bert-base-multilingual-cased, revision: 3f076fdb1ab68d5b2880cb87a0886f315b8146f8}
  folders: {}
  vectors: {}

focus:
  tasks:
    dialogue:
      data:
        finetune: {source: personachat_train, limit: 4800}
        vectors: {source: personachat_train, limit: 1200, skip: 4800}
        dev: {source: highlights_dev, limit: 300}
        test: {source: highlights_test, limit: null}
      layout: {prefix: "", separator: "\n", lowercase: true, max_input_tokens: 256, max_target_tokens: 128, keep: end}
      finetune: {epochs: 1, batch_size: 16, lr: 6e-5}
      highlights: {share: 0.25, min: 1, max: 3}
      vectors: {epochs: 1, batch_size: 16, lr: 2e-2}
      offsets: [0.5, 1, 1.5, 2, 3]
      evaluation:
        decoding: {beams: 10, min_tokens: 20, max_tokens: 128, no_repeat_ngram: 5}
        generation_limit: 500
      attribution_limit: 1000
      summaries: false
    news:
      data:
        finetune: {source: news_train, limit: 1600}
        vectors: {source: news_train, limit: 320, skip: 1600}
        dev: {source: news_dev, limit: 100}
        test: {source: news_test, limit: 200}
      layout: {prefix: "", separator: " ", lowercase: false, max_input_tokens: 512, max_target_tokens: 142, keep: start}
      finetune: {epochs: 1, batch_size: 8, lr: 6e-5}
      highlights: {share: 1, of: target, min: 2, max: 5}
      vectors: {epochs: 2, batch_size: 8, lr: 2e-2}
      offsets: [0.25, 0.5, 1, 2, 3]
      evaluation:
        decoding: {beams: 4, min_tokens: 56, max_tokens: 142, no_repeat_ngram: 3, length_penalty: 2}
        generation_limit: 100
        lead: 3
      attribution_limit: 200
      summaries: true
  attributions: [loo, attention, grad-norm, grad-input, cross-loo, gate, gate-loo]
  baselines:
    vanilla: {}
    padding: {}
    keywords:
      dialogue: {count: 2, max_words: 3}
      news: {count: 3, max_words: 5}
  vectors:
    focus: {attribution: loo, recipe: {}, dial: {strength: 1, curve: [0.5, 1.5], random: true}}
    focus-plus:
      attribution: cross-loo
      recipe: {paired: true, contrast: 2, shrink: 0.7, offset: 0.4}
      dial: {strength: 1, curve: [0.5, 1.5], random: false}
  bertscore:
    scorer: {layer: 17}

order:
  sets:
    mnli_matched: {source: mnli_matched, split: dev, limit: 1000}
    mnli_mismatched: {source: mnli_mismatched, split: dev, limit: 500}
    snli_dev: {source: snli_dev, split: dev, limit: 200}
    snli_test: {source: snli_test, split: test, limit: 200}
    anli_r1: {source: anli_r1, split: dev, limit: 200}
    anli_r2: {source: anli_r2, split: dev, limit: 200}
    anli_r3: {source: anli_r3, split: dev, limit: 200}
    ocnli: {source: ocnli_dev, split: dev, limit: 200, permutations: {language: zh}}
    # Scrambled in part: in chunks, which fills the higher BLEU bins; on one side; in a few words.
    mnli_chunks: {source: mnli_matched, split: dev, limit: 200, permutations: {count: 20, chunks: true}}
    mnli_premise: {source: mnli_matched, split: dev, limit: 200, permutations: {count: 20, sides: premise}}
    mnli_hypothesis: {source: mnli_matched, split: dev, limit: 200, permutations: {count: 20, sides: hypothesis}}
    mnli_few_words: {source: mnli_matched, split: dev, limit: 200, permutations: {count: 10, share: 0.25}}
    # Originals alone, for accuracy and abstention on real text. Hardening was tuned on matched.
    mnli_originals: {source: mnli_mismatched, split: dev, limit: null, permutations: {count: 0}}
    mnli_speech: {source: mnli_speech, split: dev, limit: null, permutations: {count: 0}}
    hans: {source: hans, split: test, limit: 2580, permutations: {count: 0}}
  training:
    mnli: {source: mnli_train, limit: 36000}
    minilm: {source: mnli_train, limit: 7200, max_words: 24}
    ocnli: {source: ocnli_train, limit: 9600, language: zh}
  trained:
    distilbert: {base: distilbert-base, data: mnli, training: {epochs: 1, batch_size: 32, lr: 8e-5}}
    infersent: {base: distilbert-base, data: mnli, architecture: {kind: infersent, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    bilstm: {base: distilbert-base, data: mnli, architecture: {kind: bilstm, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    convnet: {base: distilbert-base, data: mnli, architecture: {kind: convnet, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    mbert: {base: mbert-base, data: ocnli, training: {epochs: 1, batch_size: 32, lr: 5e-5}}
  bags:
    bag-of-words: {data: mnli}
    bag-of-characters: {data: ocnli}
  classifiers:
    roberta-large:
      sets: &few {mnli_matched: 200, mnli_mismatched: 50, snli_dev: 50, snli_test: 50, anli_r1: 50, anli_r2: 50, anli_r3: 50, mnli_chunks: 50}
      cue_free: false
    bart-large: {sets: *few, cue_free: false}
    distilbert:
      sets: &many {mnli_matched: null, mnli_mismatched: 200, snli_dev: null, snli_test: null, anli_r1: null, anli_r2: null, anli_r3: null, mnli_chunks: null}
      cue_free: false
    infersent: {sets: *many, cue_free: false}
    bilstm: {sets: *many, cue_free: false}
    convnet: {sets: *many, cue_free: false}
    minilm:
      sets:
        mnli_mismatched: null
        mnli_matched: 100
        snli_test: null
        anli_r1: 25
        anli_r2: 25
        anli_r3: 25
        mnli_chunks: 50
        mnli_premise: 100
        mnli_hypothesis: 100
        mnli_few_words: 100
        mnli_originals: null
        mnli_speech: null
        hans: null
    bag-of-words:
      sets:
        mnli_matched: null
        mnli_mismatched: null
        snli_dev: null
        snli_test: null
        anli_r1: null
        anli_r2: null
        anli_r3: null
        mnli_chunks: null
        mnli_premise: null
        mnli_hypothesis: null
        mnli_few_words: null
        mnli_originals: null
        mnli_speech: null
        hans: null
      cue_free: false
    mbert: {sets: {ocnli: null}, cue_free: false}
    bag-of-characters: {sets: {ocnli: null}, cue_free: false}
  hardening:
    models: [minilm]
    methods:
      control: {freeze_embeddings: true, training: {epochs: 1, batch_size: 16, lr: 5e-5}}
      max-entropy: {freeze_embeddings: true, training: {epochs: 1, batch_size: 16, lr: 5e-5}}
      abstain: {weight: 0.5, one_side: 0.3, min_tokens: 5, freeze_embeddings: true, training: {epochs: 1, batch_size: 16, lr: 5e-5}}
  mini_trees:
    mnli_matched: {tagger: en_core_web_sm, data: mnli}
  studies:
    roberta-large: {set: mnli_matched, size: 200}

report:
  more_seeds: []
  tolerances: {}
