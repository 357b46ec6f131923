"""New classifiers, from a pretrained encoder's layers or from its word vectors alone."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import torch
import transformers
from tokenizers.processors import TemplateProcessing

from heedful.models.classifier import Classifier
from heedful.models.encoder import Encoder
from heedful.models.outputs import name_outputs
from heedful.models.sentence_pairs import SentencePairConfig, SentencePairModel
from heedful.models.settings import Architecture


def new_classifier(
    base: Encoder, architecture: Architecture, labels: Sequence[str], seed: int
) -> Classifier:
    torch.manual_seed(seed)
    if architecture.kind == "transformer":
        model, tokenizer = _with_new_head(base, labels), base.tokenizer
    else:
        model, tokenizer = _on_word_vectors(base, architecture, labels), _side_marking(base)
    return Classifier(base.name, model.to(base.runtime.device).eval(), tokenizer, base.runtime)


def _with_new_head(base: Encoder, labels: Sequence[str]) -> Any:
    """Never the checkpoint's own head, whose outputs may be in another order."""
    config = deepcopy(base.model.config)
    name_outputs(config, labels)
    model = Classifier.auto_class(config).from_config(config)
    # Not strictly, because a pooler belongs to some classifiers and not to others.
    kept = {name: each for name, each in base.model.state_dict().items() if "pooler." not in name}
    model.base_model.load_state_dict(kept, strict=False)
    return model


def _on_word_vectors(base: Encoder, architecture: Architecture, labels: Sequence[str]) -> Any:
    vectors = base.model.get_input_embeddings().weight.detach()
    config = SentencePairConfig(
        sentence_encoder=architecture.kind,
        vocab_size=len(vectors),
        embedding_size=vectors.shape[1],
        hidden_size=architecture.hidden,
    )
    name_outputs(config, labels)
    model = SentencePairModel(config)
    # A transformer's table is far smaller in scale than GloVe's, and has a large common part.
    centred = vectors - vectors.mean(dim=0)
    model.words.weight = torch.nn.Parameter(centred / (2 * centred.std()), requires_grad=False)
    return model


def _side_marking(base: Encoder) -> Any:
    """The base's tokenizer, giving type ids. Each side gets an end mark, so neither is empty."""
    core, end = deepcopy(base.tokenizer.backend_tokenizer), base.tokenizer.pad_token
    core.post_processor = TemplateProcessing(
        single=["$A", end],
        pair=["$A", end, "$B:1", f"{end}:1"],
        special_tokens=[(end, base.tokenizer.pad_token_id)],
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        pad_token=end,
        model_max_length=base.window,
        model_input_names=["input_ids", "token_type_ids", "attention_mask"],
    )
