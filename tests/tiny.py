"""Tiny random models, with tokenizers trained on the sample data."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

SAMPLE = Path(__file__).parents[1] / "data/sample"
SPECIAL = {"bos": "<s>", "pad": "<pad>", "eos": "</s>", "unk": "<unk>", "mask": "<mask>"}
_IDS = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
_BART_LIKE = {
    "d_model": 32,
    "encoder_layers": 2,
    "decoder_layers": 2,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 48,
    "decoder_ffn_dim": 48,
    "max_position_embeddings": 256,
    "init_std": 0.2,  # large enough for the input to matter
}
GENERATORS = {
    **dict.fromkeys(["bart", "blenderbot", "pegasus", "marian"], _BART_LIKE),
    "t5": {"d_model": 32, "d_kv": 16, "d_ff": 48, "num_layers": 2, "num_heads": 2},
    "gpt2": {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": 512, "initializer_range": 0.2},
    "llama": {
        "hidden_size": 32,
        "intermediate_size": 48,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "max_position_embeddings": 512,
        "initializer_range": 0.2,
    },
}
ENCODER_DECODERS = [name for name in GENERATORS if name not in ("gpt2", "llama")]
CHAT = (
    "{% for turn in messages %}<s>{{ turn.role }}\n{{ turn.content }}</s>\n{% endfor %}"
    "{% if add_generation_prompt %}<s>assistant\n{% endif %}"
)


def sample(name):
    return [json.loads(line) for line in (SAMPLE / name).read_text("utf-8").splitlines()]


@cache
def tokenizer(kind="bytes"):
    """Byte-level BPE as BART has, or a SentencePiece-style unigram model as T5 has."""
    texts = [turn for row in sample("dialogues.jsonl") for turn in row["turns"]]
    if kind == "bytes":
        core = Tokenizer(models.BPE())
        core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        core.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=900,
            special_tokens=list(SPECIAL.values()),
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        core.train_from_iterator(texts, trainer)
    else:
        words = sorted({f"▁{word}" for text in texts[:200] for word in text.split()})
        letters = ["▁", *map(chr, range(33, 127))]
        pieces = [(token, 0.0) for token in SPECIAL.values()]
        core = Tokenizer(models.Unigram(pieces + [(each, -5.0) for each in words + letters], 3))
        core.pre_tokenizer, core.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    core.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", pair="<s> $A </s> $B </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core,
        model_max_length=256,
        **{f"{name}_token": token for name, token in SPECIAL.items()},
    )


def save_generator(folder, architecture="bart", seed=0):
    words = tokenizer("pieces" if architecture in ("t5", "pegasus") else "bytes")
    if architecture in ("gpt2", "llama"):
        return _save_decoder_only(folder, architecture, seed)
    config = transformers.AutoConfig.for_model(
        architecture,
        vocab_size=len(words),
        decoder_start_token_id=1,
        **_IDS,
        **GENERATORS[architecture],
    )
    return _save(folder, transformers.AutoModelForSeq2SeqLM, config, words, seed)


def _save_decoder_only(folder, architecture, seed):
    """Neither has a pad token, and Llama has a chat template."""
    words = deepcopy(tokenizer())
    words.pad_token, words.model_max_length = None, 512
    words.chat_template = CHAT if architecture == "llama" else None
    config = transformers.AutoConfig.for_model(
        architecture,
        vocab_size=len(words),
        **_IDS | {"pad_token_id": None},
        **GENERATORS[architecture],
    )
    return _save(folder, transformers.AutoModelForCausalLM, config, words, seed)


def save_classifier(folder, labels=("contradiction", "NEUTRAL", "entailment")):
    config = transformers.RobertaConfig(
        vocab_size=len(tokenizer()),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=48,
        max_position_embeddings=258,
        initializer_range=0.3,
        id2label=dict(enumerate(labels)),
        **_IDS,
    )
    return _save(folder, transformers.AutoModelForSequenceClassification, config, tokenizer(), 0)


def save_tagger(folder):
    """A spaCy pipeline that tags by a word's length."""
    import spacy

    nlp = spacy.blank("en")
    rules = nlp.add_pipe("attribute_ruler")
    for length, tag in enumerate(["NOUN", "PUNCT", "ADP", "DET", "VERB", "ADJ"]):
        rules.add([[{"LENGTH": length} if length else {}]], {"POS": tag})
    nlp.to_disk(folder)
    return folder


def _save(folder, auto_class, config, words, seed):
    torch.manual_seed(seed)
    auto_class.from_config(config).save_pretrained(folder)
    words.save_pretrained(folder)
    return folder
