# The branches of the `small` preset that have been run. heedful's docs/params.md describes every key.
preset: small
seed: 0

runtime:
  device: auto
  precision: auto
  batch_tokens: auto

sources:
  files:
    personachat_train: {path: ../../data/public/personachat/train_sample.jsonl.gz, format: personachat}
    highlights_dev: {path: ../../data/public/personachat/human_highlights.json.gz, format: persona-highlights, where: {split: dev}}
    highlights_test: {path: ../../data/public/personachat/human_highlights.json.gz, format: persona-highlights, where: {split: test}}
    mnli_train: {path: ../../data/public/nli/mnli_train_sample.jsonl.gz, format: nli}
    mnli_matched: {path: ../../data/public/nli/mnli_matched.jsonl.gz, format: nli}
    mnli_mismatched: {path: ../../data/public/nli/mnli_mismatched.jsonl.gz, format: nli}
    mnli_speech: {path: ../../data/public/nli/mnli_matched.jsonl.gz, format: nli, where: {genre: telephone}}
    snli_dev: {path: ../../data/public/nli/snli_dev.jsonl.gz, format: nli}
    snli_test: {path: ../../data/public/nli/snli_test.jsonl.gz, format: nli}
    anli_r1: {path: ../../data/public/nli/anli_r1_dev.jsonl.gz, format: nli}
    anli_r2: {path: ../../data/public/nli/anli_r2_dev.jsonl.gz, format: nli}
    anli_r3: {path: ../../data/public/nli/anli_r3_dev.jsonl.gz, format: nli}
    hans: {path: ../../data/public/nli/hans_sample.jsonl.gz, format: nli}
    ocnli_train: {path: ../../data/public/nli/ocnli_train_sample.jsonl.gz, format: nli}
    ocnli_dev: {path: ../../data/public/nli/ocnli_dev.jsonl.gz, format: nli}
  hub: {}

models:
  hub:
    dialogue: {id: facebook/bart-base, revision: aadd2ab0ae0c8268c7c9693540e9904811f36177}
    scorer: {id: FacebookAI/roberta-large, revision: 722cf37b1afa9454edce342e7895e588b6ff1d59}
    roberta-large: {id: FacebookAI/roberta-large-mnli, revision: 2a8f12d27941090092df78e4ba6f0928eb5eac98}
    minilm: {id: cross-encoder/nli-MiniLM2-L6-H768, revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d}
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
      layout: {prefix: '', separator: "\n", lowercase: true, max_input_tokens: 256, max_target_tokens: 128, keep: end}
      finetune: {epochs: 1, batch_size: 16, lr: 6e-5}
      highlights: {share: 0.25, min: 1, max: 3}
      vectors: {epochs: 1, batch_size: 16, lr: 2e-2}
      offsets: [0.5, 1, 1.5, 2, 3]
      evaluation:
        decoding: {beams: 10, min_tokens: 20, max_tokens: 128, no_repeat_ngram: 5}
        generation_limit: 500
      attribution_limit: 1000
      summaries: false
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
    ocnli: {source: ocnli_train, limit: 9600, language: zh}
  trained:
    infersent: {base: distilbert-base, data: mnli, architecture: {kind: infersent, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    bilstm: {base: distilbert-base, data: mnli, architecture: {kind: bilstm, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    convnet: {base: distilbert-base, data: mnli, architecture: {kind: convnet, hidden: 256}, training: {epochs: 2, batch_size: 64, lr: 1e-3}}
    mbert: {base: mbert-base, data: ocnli, training: {epochs: 1, batch_size: 32, lr: 5e-5}}
  bags:
    bag-of-words: {data: mnli}
    bag-of-characters: {data: ocnli}
  classifiers:
    roberta-large:
      sets: {mnli_matched: 200, mnli_mismatched: 50, snli_dev: 50, snli_test: 50, anli_r1: 50, anli_r2: 50, anli_r3: 50, mnli_chunks: 50}
      cue_free: false
    infersent:
      sets: &many {mnli_matched: null, mnli_mismatched: 200, snli_dev: null, snli_test: null, anli_r1: null, anli_r2: null, anli_r3: null, mnli_chunks: null}
      cue_free: false
    bilstm: {sets: *many, cue_free: false}
    convnet: {sets: *many, cue_free: false}
    minilm:
      sets:
        mnli_mismatched:
        mnli_matched: 100
        snli_test:
        anli_r1: 25
        anli_r2: 25
        anli_r3: 25
        mnli_chunks: 50
        mnli_premise: 100
        mnli_hypothesis: 100
        mnli_few_words: 100
        mnli_originals:
        mnli_speech:
        hans:
    bag-of-words:
      sets:
        mnli_matched:
        mnli_mismatched:
        snli_dev:
        snli_test:
        anli_r1:
        anli_r2:
        anli_r3:
        mnli_chunks:
        mnli_premise:
        mnli_hypothesis:
        mnli_few_words:
        mnli_originals:
        mnli_speech:
        hans:
      cue_free: false
    mbert: {sets: {ocnli: null}, cue_free: false}
    bag-of-characters: {sets: {ocnli: null}, cue_free: false}
  hardening:
    models: []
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
