# The papers' models, data and settings. It needs a GPU. heedful's docs/params.md describes every key.
preset: paper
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
    news_train: {id: abisee/cnn_dailymail, revision: 96df5e686bee6baa90b8bee7c28b81fa3fa6223d, config: 3.0.0, split: train, format: cnn-dailymail}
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
    dialogue: {id: facebook/blenderbot-400M-distill, revision: eaaf64e3be20ad1f1fb0bdf689565ba52c97eafe, positions: 256}
    news: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    scorer: {id: FacebookAI/roberta-large, revision: 722cf37b1afa9454edce342e7895e588b6ff1d59}
    roberta-large: {id: FacebookAI/roberta-large-mnli, revision: 2a8f12d27941090092df78e4ba6f0928eb5eac98}
    bart-large: {id: facebook/bart-large-mnli, revision: d7645e127eaf1aefc7862fd59a17a5aa8558b8ce}
    distilbert-base: {id: distilbert/distilbert-base-uncased, revision: 12040accade4e8a0f71eabdb258fecc2e7e948be}
    mbert-base: {id: google-bert/bert-base-multilingual-cased, revision: 3f076fdb1ab68d5b2880cb87a0886f315b8146f8}
  folders: {}
  vectors:
    glove: {id: stanfordnlp/glove, revision: 1db2080b2d94def6e5b0386a523102f9d8849e9d, file: glove.840B.300d.zip}

focus:
  tasks:
    dialogue:
      data:
        finetune: {source: personachat_train, limit: null}
        vectors: {source: personachat_train, limit: null}
        dev: {source: highlights_dev, limit: null}
        test: {source: highlights_test, limit: null}
      layout: {prefix: "", separator: "\n", lowercase: true, max_input_tokens: 224, max_target_tokens: 128, keep: end}
      finetune: {epochs: 10, batch_size: 8, lr: 1e-5, dropout: true, holdout: 2000}
      highlights: {share: 0.25, min: 1, max: 3}
      vectors: {epochs: 4, batch_size: 16, lr: 1e-3}
      offsets: [0.5, 1, 1.5, 2, 2.5, 3, 4]
      evaluation:
        decoding: {beams: 10, min_tokens: 20, max_tokens: 128, no_repeat_ngram: 5}
        generation_limit: null
      attribution_limit: null
      summaries: false
    news:
      data:
        finetune: {source: news_train, limit: null}
        vectors: {source: news_train, limit: null}
        dev: {source: news_dev, limit: null}
        test: {source: news_test, limit: null}
      layout: {prefix: "", separator: " ", lowercase: false, max_input_tokens: 992, max_target_tokens: 142, keep: start}
      finetune: {epochs: 10, batch_size: 8, lr: 1e-5, dropout: true, holdout: 2000}
      highlights: {share: 1, of: target, min: 2, max: 5}
      vectors: {epochs: 4, batch_size: 16, lr: 1e-3}
      offsets: [0.1, 0.17, 0.3, 0.5, 1, 2]
      evaluation:
        decoding: {beams: 4, min_tokens: 56, max_tokens: 142, no_repeat_ngram: 3, length_penalty: 2}
        generation_limit: null
        lead: 3
      attribution_limit: null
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
    mnli_matched: {source: mnli_matched, split: dev, limit: null}
    mnli_mismatched: {source: mnli_mismatched, split: dev, limit: null}
    snli_dev: {source: snli_dev, split: dev, limit: null}
    snli_test: {source: snli_test, split: test, limit: null}
    anli_r1: {source: anli_r1, split: dev, limit: null}
    anli_r2: {source: anli_r2, split: dev, limit: null}
    anli_r3: {source: anli_r3, split: dev, limit: null}
    ocnli: {source: ocnli_dev, split: dev, limit: null, permutations: {language: zh}}
    # Scrambled in part: in chunks, which fills the higher BLEU bins; on one side; in a few words.
    mnli_chunks: {source: mnli_matched, split: dev, limit: null, permutations: {count: 20, chunks: true}}
    mnli_premise: {source: mnli_matched, split: dev, limit: null, permutations: {count: 20, sides: premise}}
    mnli_hypothesis: {source: mnli_matched, split: dev, limit: null, permutations: {count: 20, sides: hypothesis}}
    mnli_few_words: {source: mnli_matched, split: dev, limit: null, permutations: {count: 10, share: 0.25}}
    # Originals alone, for accuracy and abstention on real text.
    mnli_originals: {source: mnli_matched, split: dev, limit: null, permutations: {count: 0}}
    mnli_speech: {source: mnli_speech, split: dev, limit: null, permutations: {count: 0}}
    hans: {source: hans, split: test, limit: null, permutations: {count: 0}}
  training:
    mnli: {source: mnli_train}
    roberta-large: {source: mnli_train}
    ocnli: {source: ocnli_train, language: zh}
  trained:
    distilbert: {base: distilbert-base, data: mnli, training: {epochs: 3, batch_size: 32, lr: 3e-5, dropout: true, holdout: 5000}}
    infersent: {base: glove, data: mnli, architecture: {kind: infersent, hidden: 2048}, training: {epochs: 10, batch_size: 64, lr: 5e-4, holdout: 5000}}
    bilstm: {base: glove, data: mnli, architecture: {kind: bilstm, hidden: 2048}, training: {epochs: 10, batch_size: 64, lr: 5e-4, holdout: 5000}}
    convnet: {base: glove, data: mnli, architecture: {kind: convnet, hidden: 1024}, training: {epochs: 10, batch_size: 64, lr: 5e-4, holdout: 5000}}
    mbert: {base: mbert-base, data: ocnli, training: {epochs: 3, batch_size: 32, lr: 3e-5, dropout: true, holdout: 2000}}
  bags:
    bag-of-words: {data: mnli}
    bag-of-characters: {data: ocnli}
  classifiers:
    roberta-large:
      sets: &every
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
    bart-large:
      sets: &many {mnli_matched: null, mnli_mismatched: null, snli_dev: null, snli_test: null, anli_r1: null, anli_r2: null, anli_r3: null, mnli_chunks: null}
      cue_free: false
    distilbert: {sets: *many, cue_free: false}
    infersent: {sets: *many, cue_free: false}
    bilstm: {sets: *many, cue_free: false}
    convnet: {sets: *many, cue_free: false}
    bag-of-words: {sets: *every}
    mbert: {sets: {ocnli: null}, cue_free: false}
    bag-of-characters: {sets: {ocnli: null}, cue_free: false}
  hardening:
    models: [roberta-large]
    methods:
      control: {training: {epochs: 2, batch_size: 128, lr: 1e-5, dropout: true}}
      max-entropy: {permutations: 1, weight: 1, training: {epochs: 2, batch_size: 128, lr: 1e-5, dropout: true}}
      abstain: {permutations: 1, weight: 0.5, one_side: 0.3, min_tokens: 5, training: {epochs: 2, batch_size: 128, lr: 1e-5, dropout: true}}
  mini_trees:
    mnli_matched: {tagger: en_core_web_sm, data: mnli}
  studies:
    roberta-large: {set: mnli_matched, size: 200}

report:
  more_seeds: []
  tolerances: {}
