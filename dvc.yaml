# Stages fan out over params.yaml. Under `deps`, a stage lists its data and then exactly the source
# files that it imports; tests/test_dvc_yaml.py holds that, and says what to add or remove.
vars:
  - stage: python pipeline/stage.py
  - src: pipeline/heedful

stages:
  # Data and pretrained models

  read:
    foreach: ${sources.files}
    do:
      cmd: ${stage} read ${key}
      params:
        - sources.files.${key}
      deps:
        - ${item.path}
        - ${src}/errors.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/files.py
        - ${src}/sources/formats.py
        - ${src}/sources/generation.py
        - ${src}/sources/grid.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/marks.py
        - ${src}/sources/native.py
        - ${src}/sources/news.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/personachat.py
        - ${src}/sources/records.py
        - ${src}/sources/sentences.py
        - ${src}/sources/settings.py
        - ${src}/stages/read.py
        - ${src}/stages/run.py
      outs:
        - data/sources/${key}.parquet

  download:
    foreach: ${sources.hub}
    do:
      cmd: ${stage} download ${key}
      params:
        - sources.hub.${key}
      deps:
        - ${src}/errors.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/formats.py
        - ${src}/sources/generation.py
        - ${src}/sources/hub.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/marks.py
        - ${src}/sources/news.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/personachat.py
        - ${src}/sources/records.py
        - ${src}/sources/sentences.py
        - ${src}/sources/settings.py
        - ${src}/stages/download.py
        - ${src}/stages/run.py
      outs:
        - data/sources/${key}.parquet

  pin:
    foreach: ${models.hub}
    do:
      cmd: ${stage} pin ${key}
      params:
        - models.hub.${key}
      deps:
        - ${src}/errors.py
        - ${src}/models/hub.py
        - ${src}/models/pointer.py
        - ${src}/models/settings.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/stages/pin.py
        - ${src}/stages/run.py
      outs:
        - data/models/${key}

  link:
    foreach: ${models.folders}
    do:
      cmd: ${stage} link ${key}
      params:
        - models.folders.${key}
      deps:
        - ${item.path}
        - ${src}/errors.py
        - ${src}/models/pointer.py
        - ${src}/models/settings.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/stages/link.py
        - ${src}/stages/run.py
      outs:
        - data/models/${key}

  word_vectors:
    foreach: ${models.vectors}
    do:
      cmd: ${stage} word_vectors ${key}
      params:
        - models.vectors.${key}
      deps:
        - ${src}/errors.py
        - ${src}/models/hub.py
        - ${src}/models/settings.py
        - ${src}/models/word_vectors.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/stages/run.py
        - ${src}/stages/word_vectors.py
      outs:
        - data/models/${key}

  # Focus control

  prepare_focus:
    foreach: ${focus.tasks}
    do:
      cmd: ${stage} prepare_focus ${key}
      params:
        - focus.tasks.${key}.data
      deps:
        - data/sources/${item.data.finetune.source}.parquet
        - data/sources/${item.data.vectors.source}.parquet
        - data/sources/${item.data.dev.source}.parquet
        - data/sources/${item.data.test.source}.parquet
        - ${src}/errors.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/identity.py
        - ${src}/sources/parquet.py
        - ${src}/sources/settings.py
        - ${src}/stages/prepare_focus.py
        - ${src}/stages/run.py
      outs:
        - data/focus/${key}/splits/finetune.parquet
        - data/focus/${key}/splits/vectors.parquet
        - data/focus/${key}/splits/dev.parquet
        - data/focus/${key}/splits/test.parquet

  prepare_baseline:
    matrix: &baselines
      task: ${focus.tasks}
      baseline: ${focus.baselines}
    cmd: ${stage} prepare_baseline ${item.task} ${item.baseline}
    params:
      - focus.baselines.${item.baseline}
    deps:
      - ${src}/errors.py
      - ${src}/focus/settings.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/scratch.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/stages/prepare_baseline.py
      - ${src}/stages/run.py
    outs:
      - data/focus/${item.task}/baselines/${item.baseline}.json

  finetune:
    matrix: *baselines
    cmd: ${stage} finetune ${item.task} ${item.baseline}
    params:
      - seed
      - runtime.precision
      - focus.tasks.${item.task}.layout
      - focus.tasks.${item.task}.finetune
    deps:
      - data/focus/${item.task}/baselines/${item.baseline}.json
      - data/models/${item.task}
      - data/focus/${item.task}/splits/finetune.parquet
      - ${src}/errors.py
      - ${src}/focus/baselines.py
      - ${src}/focus/encoding.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/prompts.py
      - ${src}/focus/settings.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/stages/finetune.py
      - ${src}/stages/prepare_baseline.py
      - ${src}/stages/run.py
    outs:
      - data/models/${item.task}-${item.baseline}

  attribute:
    matrix:
      task: ${focus.tasks}
      method: ${focus.attributions}
    cmd: ${stage} attribute ${item.task} ${item.method}
    params:
      - runtime.precision
      - focus.tasks.${item.task}.layout
      - focus.tasks.${item.task}.attribution_limit
    deps:
      - data/models/${item.task}-vanilla
      - data/focus/${item.task}/splits/dev.parquet
      - data/focus/${item.task}/splits/test.parquet
      - ${src}/errors.py
      - ${src}/focus/attribution.py
      - ${src}/focus/encoding.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/prompts.py
      - ${src}/focus/ranking.py
      - ${src}/focus/settings.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/stages/attribute.py
      - ${src}/stages/run.py
    outs:
      - data/focus/${item.task}/attributions/${item.method}

  compare_attribution:
    foreach: ${focus.tasks}
    do:
      cmd: ${stage} compare_attribution ${key}
      params:
        - focus.attributions
      deps:
        - data/models/${key}
        - data/focus/${key}/splits/dev.parquet
        - data/focus/${key}/splits/test.parquet
        - data/focus/${key}/attributions
        - ${src}/errors.py
        - ${src}/focus/agreement.py
        - ${src}/focus/ranking.py
        - ${src}/focus/rouge.py
        - ${src}/models/pointer.py
        - ${src}/models/settings.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/identity.py
        - ${src}/sources/parquet.py
        - ${src}/sources/scores.py
        - ${src}/sources/sentences.py
        - ${src}/stages/compare_attribution.py
        - ${src}/stages/run.py
      outs:
        - metrics/scores/attribution/${key}.parquet: &in_git
            cache: false
            persist: true  # or DVC deletes it first, and a stage that fails would leave none

  annotate:
    matrix:
      task: ${focus.tasks}
      name: ${focus.vectors}
    cmd: ${stage} annotate ${item.task} ${item.name}
    params:
      - runtime.precision
      - focus.tasks.${item.task}.layout
      - focus.vectors.${item.name}.attribution
    deps:
      - data/models/${item.task}-vanilla
      - data/focus/${item.task}/splits/vectors.parquet
      - ${src}/errors.py
      - ${src}/focus/attribution.py
      - ${src}/focus/encoding.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/prompts.py
      - ${src}/focus/ranking.py
      - ${src}/focus/settings.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/stages/annotate.py
      - ${src}/stages/run.py
    outs:
      - data/focus/${item.task}/annotations/${item.name}.parquet

  train_focus:
    matrix:
      task: ${focus.tasks}
      name: ${focus.vectors}
    cmd: ${stage} train_focus ${item.task} ${item.name}
    params:
      - seed
      - runtime.precision
      - focus.tasks.${item.task}.layout
      - focus.tasks.${item.task}.highlights
      - focus.tasks.${item.task}.vectors
      - focus.vectors.${item.name}.recipe
    deps:
      - data/models/${item.task}-vanilla
      - data/focus/${item.task}/splits/vectors.parquet
      - data/focus/${item.task}/annotations/${item.name}.parquet
      - ${src}/errors.py
      - ${src}/focus/annotation.py
      - ${src}/focus/encoding.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/offset.py
      - ${src}/focus/prompts.py
      - ${src}/focus/ranking.py
      - ${src}/focus/settings.py
      - ${src}/focus/storage.py
      - ${src}/focus/training.py
      - ${src}/focus/vectors.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/cards.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/sources/sentences.py
      - ${src}/stages/run.py
      - ${src}/stages/train_focus.py
    outs:
      - data/focus/${item.task}/vectors/${item.name}

  evaluate_baseline:
    matrix: *baselines
    cmd: ${stage} evaluate_baseline ${item.task} ${item.baseline}
    params:
      - runtime.precision
      - focus.tasks.${item.task}.layout
      - focus.tasks.${item.task}.evaluation
    deps:
      - data/focus/${item.task}/baselines/${item.baseline}.json
      - data/models/${item.task}-${item.baseline}
      - data/focus/${item.task}/splits/dev.parquet
      - data/focus/${item.task}/splits/test.parquet
      - ${src}/errors.py
      - ${src}/focus/baselines.py
      - ${src}/focus/encoding.py
      - ${src}/focus/evaluation.py
      - ${src}/focus/generation.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/outputs.py
      - ${src}/focus/prompts.py
      - ${src}/focus/settings.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/stages/evaluate_baseline.py
      - ${src}/stages/evaluation.py
      - ${src}/stages/prepare_baseline.py
      - ${src}/stages/run.py
    outs:
      - data/focus/${item.task}/outputs/${item.baseline}

  evaluate_offset:
    foreach: ${focus.tasks}
    do:
      cmd: ${stage} evaluate_offset ${key}
      params:
        - runtime.precision
        - focus.tasks.${key}.layout
        - focus.tasks.${key}.offsets
        - focus.tasks.${key}.evaluation
      deps:
        - data/models/${key}-vanilla
        - data/focus/${key}/splits/dev.parquet
        - data/focus/${key}/splits/test.parquet
        - ${src}/errors.py
        - ${src}/focus/encoding.py
        - ${src}/focus/evaluation.py
        - ${src}/focus/generation.py
        - ${src}/focus/likelihood.py
        - ${src}/focus/offset.py
        - ${src}/focus/outputs.py
        - ${src}/focus/prompts.py
        - ${src}/focus/settings.py
        - ${src}/models/chat.py
        - ${src}/models/decoder_only.py
        - ${src}/models/encoder_decoder.py
        - ${src}/models/generator.py
        - ${src}/models/hooks.py
        - ${src}/models/hub.py
        - ${src}/models/layers.py
        - ${src}/models/loading.py
        - ${src}/models/outputs.py
        - ${src}/models/packing.py
        - ${src}/models/pointer.py
        - ${src}/models/positions.py
        - ${src}/models/settings.py
        - ${src}/models/tokens.py
        - ${src}/runtime/batching.py
        - ${src}/runtime/checkpoint.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/device.py
        - ${src}/runtime/fan_out.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/progress.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/runtime/shards.py
        - ${src}/runtime/training.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/identity.py
        - ${src}/sources/parquet.py
        - ${src}/stages/evaluate_offset.py
        - ${src}/stages/evaluation.py
        - ${src}/stages/run.py
      outs:
        - data/focus/${key}/outputs/offset

  evaluate_focus:
    matrix:
      task: ${focus.tasks}
      name: ${focus.vectors}
    cmd: ${stage} evaluate_focus ${item.task} ${item.name}
    params:
      - seed
      - runtime.precision
      - focus.tasks.${item.task}.evaluation
      - focus.vectors.${item.name}.dial
    deps:
      - data/models/${item.task}-vanilla
      - data/focus/${item.task}/vectors/${item.name}
      - data/focus/${item.task}/splits/dev.parquet
      - data/focus/${item.task}/splits/test.parquet
      - ${src}/errors.py
      - ${src}/focus/encoding.py
      - ${src}/focus/evaluation.py
      - ${src}/focus/generation.py
      - ${src}/focus/likelihood.py
      - ${src}/focus/offset.py
      - ${src}/focus/outputs.py
      - ${src}/focus/prompts.py
      - ${src}/focus/settings.py
      - ${src}/focus/storage.py
      - ${src}/focus/vectors.py
      - ${src}/models/chat.py
      - ${src}/models/decoder_only.py
      - ${src}/models/encoder_decoder.py
      - ${src}/models/generator.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/cards.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/stages/evaluate_focus.py
      - ${src}/stages/evaluation.py
      - ${src}/stages/run.py
    outs:
      - data/focus/${item.task}/outputs/${item.name}

  score_focus:
    foreach: ${focus.tasks}
    do:
      cmd: ${stage} score_focus ${key}
      params:
        - focus.baselines
        - focus.vectors
        - focus.tasks.${key}.summaries
      deps:
        - data/models/${key}
        - data/focus/${key}/splits/dev.parquet
        - data/focus/${key}/splits/test.parquet
        - data/focus/${key}/outputs
        - ${src}/errors.py
        - ${src}/focus/metrics.py
        - ${src}/focus/outputs.py
        - ${src}/focus/ranking.py
        - ${src}/focus/rouge.py
        - ${src}/models/pointer.py
        - ${src}/models/settings.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/identity.py
        - ${src}/sources/parquet.py
        - ${src}/sources/scores.py
        - ${src}/sources/sentences.py
        - ${src}/stages/focus_outputs.py
        - ${src}/stages/run.py
        - ${src}/stages/score_focus.py
      outs:
        - metrics/scores/focus/${key}.parquet: *in_git

  samples:
    foreach: ${focus.tasks}
    do:
      cmd: ${stage} samples ${key}
      params:
        - focus.baselines
        - focus.vectors
      deps:
        - data/models/${key}
        - data/focus/${key}/splits/dev.parquet
        - data/focus/${key}/splits/test.parquet
        - data/focus/${key}/outputs
        - ${src}/errors.py
        - ${src}/focus/outputs.py
        - ${src}/models/pointer.py
        - ${src}/models/settings.py
        - ${src}/reporting/markdown.py
        - ${src}/reporting/samples.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/examples.py
        - ${src}/sources/identity.py
        - ${src}/sources/parquet.py
        - ${src}/sources/scores.py
        - ${src}/stages/focus_outputs.py
        - ${src}/stages/run.py
        - ${src}/stages/samples.py
      outs:
        - data/focus/${key}/samples.md

  bertscore:
    matrix:
      task: ${focus.tasks}
      scorer: ${focus.bertscore}
    cmd: ${stage} bertscore ${item.task} ${item.scorer}
    params:
      - runtime.precision
      - focus.baselines
      - focus.vectors
      - focus.bertscore.${item.scorer}
      - focus.tasks.${item.task}.layout
    deps:
      - data/models/${item.task}
      - data/models/${item.scorer}
      - data/focus/${item.task}/splits/dev.parquet
      - data/focus/${item.task}/splits/test.parquet
      - data/focus/${item.task}/outputs
      - ${src}/errors.py
      - ${src}/focus/bertscore.py
      - ${src}/focus/outputs.py
      - ${src}/focus/settings.py
      - ${src}/models/encoder.py
      - ${src}/models/hub.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/positions.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/sources/scores.py
      - ${src}/stages/bertscore.py
      - ${src}/stages/focus_outputs.py
      - ${src}/stages/run.py
    outs:
      - metrics/scores/bertscore/${item.task}-${item.scorer}.parquet: *in_git

  # Word-order audit

  permute:
    foreach: ${order.sets}
    do:
      cmd: ${stage} permute ${key}
      params:
        - seed
        - order.sets.${key}
      deps:
        - data/sources/${item.source}.parquet
        - ${src}/errors.py
        - ${src}/order/derangements.py
        - ${src}/order/partial.py
        - ${src}/order/permutations.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/permute.py
        - ${src}/stages/run.py
      outs:
        - data/order/permutations/${key}.parquet

  overlap:
    foreach: ${order.sets}
    do:
      cmd: ${stage} overlap ${key}
      deps:
        - data/order/permutations/${key}.parquet
        - ${src}/errors.py
        - ${src}/order/overlap.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/overlap.py
        - ${src}/stages/run.py
      outs:
        - data/order/traits/${key}/overlap.parquet

  prepare_pairs:
    foreach: ${order.training}
    do:
      cmd: ${stage} prepare_pairs ${key}
      params:
        - order.sets
        - order.training.${key}
      deps:
        - data/sources/${item.source}.parquet
        - data/order/permutations
        - ${src}/errors.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/prepare_pairs.py
        - ${src}/stages/run.py
      outs:
        - data/order/training/${key}.parquet

  mini_trees:
    foreach: ${order.mini_trees}
    do:
      cmd: ${stage} mini_trees ${key}
      params:
        - order.mini_trees.${key}
      deps:
        - data/order/training/${item.data}.parquet
        - data/order/permutations/${key}.parquet
        - ${src}/errors.py
        - ${src}/order/mini_trees.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/mini_trees.py
        - ${src}/stages/run.py
      outs:
        - data/order/traits/${key}/mini_trees.parquet

  train_classifier:
    foreach: ${order.trained}
    do:
      cmd: ${stage} train_classifier ${key}
      params:
        - seed
        - runtime.precision
        - order.trained.${key}
      deps:
        - data/models/${item.base}
        - data/order/training/${item.data}.parquet
        - ${src}/errors.py
        - ${src}/models/classifier.py
        - ${src}/models/encoder.py
        - ${src}/models/hooks.py
        - ${src}/models/hub.py
        - ${src}/models/layers.py
        - ${src}/models/loading.py
        - ${src}/models/outputs.py
        - ${src}/models/packing.py
        - ${src}/models/pointer.py
        - ${src}/models/pooling.py
        - ${src}/models/positions.py
        - ${src}/models/sentence_pairs.py
        - ${src}/models/settings.py
        - ${src}/models/tokens.py
        - ${src}/models/untrained.py
        - ${src}/order/training.py
        - ${src}/runtime/batching.py
        - ${src}/runtime/checkpoint.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/device.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/progress.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/runtime/training.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/run.py
        - ${src}/stages/train_classifier.py
      outs:
        - data/models/${key}

  train_bag:
    foreach: ${order.bags}
    do:
      cmd: ${stage} train_bag ${key}
      params:
        - order.bags.${key}
      deps:
        - data/order/training/${item.data}.parquet
        - ${src}/errors.py
        - ${src}/order/bag_of_words.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/cards.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/run.py
        - ${src}/stages/train_bag.py
      outs:
        - data/models/${key}

  select:
    foreach: ${order.classifiers}
    do:
      cmd: ${stage} select ${key}
      params:
        - order.classifiers.${key}.sets
      deps:
        - data/order/permutations
        - ${src}/errors.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/run.py
        - ${src}/stages/select.py
      outs:
        - data/order/selected/${key}

  predict:
    foreach: ${order.classifiers}
    do:
      cmd: ${stage} predict ${key}
      params:
        - runtime.precision
        - order.classifiers.${key}
      deps:
        - data/models/${key}
        - data/order/selected/${key}
        - ${src}/errors.py
        - ${src}/models/classifier.py
        - ${src}/models/hooks.py
        - ${src}/models/hub.py
        - ${src}/models/layers.py
        - ${src}/models/loading.py
        - ${src}/models/outputs.py
        - ${src}/models/packing.py
        - ${src}/models/pointer.py
        - ${src}/models/pooling.py
        - ${src}/models/positions.py
        - ${src}/models/sentence_pairs.py
        - ${src}/models/settings.py
        - ${src}/models/tokens.py
        - ${src}/order/bag_of_words.py
        - ${src}/order/prediction.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/batching.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/device.py
        - ${src}/runtime/fan_out.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/progress.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/runtime/shards.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/cards.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/settings.py
        - ${src}/stages/predict.py
        - ${src}/stages/run.py
      outs:
        - data/order/predictions/${key}

  acceptance:
    foreach: ${order.classifiers}
    do:
      cmd: ${stage} acceptance ${key}
      params:
        - order.sets
        - order.mini_trees
        - order.classifiers.${key}.sets
      deps:
        - data/order/predictions/${key}
        - data/order/traits
        - ${src}/errors.py
        - ${src}/order/acceptance.py
        - ${src}/order/analyses.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/scores.py
        - ${src}/sources/settings.py
        - ${src}/stages/acceptance.py
        - ${src}/stages/run.py
      outs:
        - metrics/scores/acceptance/${key}.parquet: *in_git

  study:
    foreach: ${order.studies}
    do:
      cmd: ${stage} study ${key}
      params:
        - seed
        - order.studies.${key}
      deps:
        - data/order/permutations/${item.set}.parquet
        - data/order/predictions/${key}/${item.set}.parquet
        - ${src}/errors.py
        - ${src}/order/acceptance.py
        - ${src}/order/rows.py
        - ${src}/order/settings.py
        - ${src}/order/study.py
        - ${src}/order/study_sheets.py
        - ${src}/order/words.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/runtime/settings.py
        - ${src}/settings.py
        - ${src}/sources/atomic.py
        - ${src}/sources/export.py
        - ${src}/sources/files.py
        - ${src}/sources/grid.py
        - ${src}/sources/identity.py
        - ${src}/sources/labels.py
        - ${src}/sources/limits.py
        - ${src}/sources/native.py
        - ${src}/sources/pairs.py
        - ${src}/sources/parquet.py
        - ${src}/sources/records.py
        - ${src}/sources/scores.py
        - ${src}/sources/settings.py
        - ${src}/stages/run.py
        - ${src}/stages/study.py
      outs:
        - data/order/studies/${key}

  harden:
    matrix: &hardened
      model: ${order.hardening.models}
      method: ${order.hardening.methods}
    cmd: ${stage} harden ${item.model} ${item.method}
    params:
      - seed
      - runtime.precision
      - order.hardening.methods.${item.method}
    deps:
      - data/models/${item.model}
      - data/order/training/${item.model}.parquet
      - ${src}/errors.py
      - ${src}/models/classifier.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/pooling.py
      - ${src}/models/positions.py
      - ${src}/models/sentence_pairs.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/order/derangements.py
      - ${src}/order/hardening.py
      - ${src}/order/partial.py
      - ${src}/order/permutations.py
      - ${src}/order/rows.py
      - ${src}/order/settings.py
      - ${src}/order/training.py
      - ${src}/order/words.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/checkpoint.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/training.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/identity.py
      - ${src}/sources/labels.py
      - ${src}/sources/limits.py
      - ${src}/sources/pairs.py
      - ${src}/sources/parquet.py
      - ${src}/sources/records.py
      - ${src}/sources/settings.py
      - ${src}/stages/harden.py
      - ${src}/stages/run.py
    outs:
      - data/models/${item.model}-${item.method}

  predict_hardened:
    matrix: *hardened
    cmd: ${stage} predict ${item.model} ${item.method}
    params:
      - runtime.precision
      - order.classifiers.${item.model}
    deps:
      - data/models/${item.model}-${item.method}
      - data/order/selected/${item.model}
      - ${src}/errors.py
      - ${src}/models/classifier.py
      - ${src}/models/hooks.py
      - ${src}/models/hub.py
      - ${src}/models/layers.py
      - ${src}/models/loading.py
      - ${src}/models/outputs.py
      - ${src}/models/packing.py
      - ${src}/models/pointer.py
      - ${src}/models/pooling.py
      - ${src}/models/positions.py
      - ${src}/models/sentence_pairs.py
      - ${src}/models/settings.py
      - ${src}/models/tokens.py
      - ${src}/order/bag_of_words.py
      - ${src}/order/prediction.py
      - ${src}/order/rows.py
      - ${src}/order/settings.py
      - ${src}/order/words.py
      - ${src}/runtime/batching.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/device.py
      - ${src}/runtime/fan_out.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/progress.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/runtime/shards.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/cards.py
      - ${src}/sources/identity.py
      - ${src}/sources/labels.py
      - ${src}/sources/limits.py
      - ${src}/sources/pairs.py
      - ${src}/sources/parquet.py
      - ${src}/sources/records.py
      - ${src}/sources/settings.py
      - ${src}/stages/predict.py
      - ${src}/stages/run.py
    outs:
      - data/order/predictions/${item.model}-${item.method}

  acceptance_hardened:
    matrix: *hardened
    cmd: ${stage} acceptance ${item.model} ${item.method}
    params:
      - order.sets
      - order.mini_trees
      - order.classifiers.${item.model}.sets
    deps:
      - data/order/predictions/${item.model}-${item.method}
      - data/order/traits
      - ${src}/errors.py
      - ${src}/order/acceptance.py
      - ${src}/order/analyses.py
      - ${src}/order/rows.py
      - ${src}/order/settings.py
      - ${src}/order/words.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/identity.py
      - ${src}/sources/labels.py
      - ${src}/sources/limits.py
      - ${src}/sources/pairs.py
      - ${src}/sources/parquet.py
      - ${src}/sources/records.py
      - ${src}/sources/scores.py
      - ${src}/sources/settings.py
      - ${src}/stages/acceptance.py
      - ${src}/stages/run.py
    outs:
      - metrics/scores/hardening/${item.model}-${item.method}.parquet: *in_git

  # Results

  report:
    cmd: ${stage} report
    params:
      - preset
      - seed
      - runtime.precision
      - sources
      - models
      - focus
      - order
      - report.more_seeds
    deps:
      - data/models
      - data/sources
      - metrics/scores
      - ${src}/errors.py
      - ${src}/models/pointer.py
      - ${src}/models/settings.py
      - ${src}/reporting/cells.py
      - ${src}/reporting/headlines.py
      - ${src}/reporting/intervals.py
      - ${src}/reporting/results.py
      - ${src}/reporting/stored.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/scratch.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/identity.py
      - ${src}/sources/parquet.py
      - ${src}/sources/scores.py
      - ${src}/stages/report.py
      - ${src}/stages/run.py
    outs:
      - metrics/results.csv: *in_git
      - metrics/results.txt: *in_git
      - metrics/run/record.json: *in_git
    metrics:
      - metrics/summary.json: *in_git

  repeat:
    foreach: ${report.more_seeds}
    do:
      cmd: ${stage} repeat ${item}
      deps:
        - metrics/results.csv
        - metrics/run/record.json
        - ${src}/errors.py
        - ${src}/runtime/contents.py
        - ${src}/runtime/processes.py
        - ${src}/runtime/scratch.py
        - ${src}/sources/atomic.py
        - ${src}/stages/repeat.py
        - ${src}/stages/run.py
      outs:
        - metrics/run/seed-${item}.csv: *in_git

  # It also writes report/heedful.html, which names the commit and so is no output.
  publish:
    cmd: ${stage} publish
    deps:
      - metrics/run
      - metrics/scores
      - pipeline/heedful/reporting/page.html
      - pipeline/heedful/reporting/published.csv
      - ${src}/api/git.py
      - ${src}/api/panels.py
      - ${src}/api/publishing.py
      - ${src}/errors.py
      - ${src}/focus/outputs.py
      - ${src}/focus/ranking.py
      - ${src}/order/acceptance.py
      - ${src}/order/rows.py
      - ${src}/order/settings.py
      - ${src}/order/words.py
      - ${src}/reporting/analyses.py
      - ${src}/reporting/cells.py
      - ${src}/reporting/claims.py
      - ${src}/reporting/claims_focus.py
      - ${src}/reporting/claims_order.py
      - ${src}/reporting/differences.py
      - ${src}/reporting/figures.py
      - ${src}/reporting/findings.py
      - ${src}/reporting/formats.py
      - ${src}/reporting/intervals.py
      - ${src}/reporting/markdown.py
      - ${src}/reporting/metrics.py
      - ${src}/reporting/page.py
      - ${src}/reporting/paired.py
      - ${src}/reporting/results.py
      - ${src}/reporting/samples.py
      - ${src}/reporting/stored.py
      - ${src}/reporting/tables.py
      - ${src}/reporting/verdicts.py
      - ${src}/runtime/contents.py
      - ${src}/runtime/processes.py
      - ${src}/runtime/scratch.py
      - ${src}/runtime/settings.py
      - ${src}/settings.py
      - ${src}/sources/atomic.py
      - ${src}/sources/examples.py
      - ${src}/sources/export.py
      - ${src}/sources/files.py
      - ${src}/sources/grid.py
      - ${src}/sources/identity.py
      - ${src}/sources/labels.py
      - ${src}/sources/limits.py
      - ${src}/sources/native.py
      - ${src}/sources/pairs.py
      - ${src}/sources/parquet.py
      - ${src}/sources/records.py
      - ${src}/sources/scores.py
      - ${src}/sources/settings.py
      - ${src}/stages/publish.py
      - ${src}/stages/run.py
    outs:
      - metrics/tables: *in_git
      - metrics/figures: *in_git

plots:
  - metrics/figures/png
