"""Word vectors in GloVe's text format, as an encoder that has no layers."""

import csv
from pathlib import Path

import pandas as pd
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from heedful.errors import InputError
from heedful.sources.atomic import replacing

_PAD, _UNKNOWN = "[PAD]", "[UNK]"


def convert_word_vectors(file: Path, words: int, folder: Path) -> None:
    """Keep the file's first `words` words, which are its commonest. It may be zipped."""
    try:
        table = pd.read_csv(
            file,
            sep=" ",
            header=None,
            nrows=words,
            quoting=csv.QUOTE_NONE,
            na_filter=False,
            dtype={0: str},
            index_col=0,
        ).astype("float32")
    except (OSError, ValueError) as error:
        raise InputError(f"{file} does not have a word and its numbers a line: {error}") from None
    vocabulary = {word: index for index, word in enumerate([_PAD, _UNKNOWN, *table.index])}
    core = Tokenizer(models.WordLevel(vocabulary, _UNKNOWN))
    core.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    config = transformers.BertConfig(
        vocab_size=len(table) + 2,
        hidden_size=table.shape[1],
        num_hidden_layers=0,
        num_attention_heads=1,
    )
    torch.manual_seed(0)  # for the weights that are never used
    model = transformers.BertModel(config)
    vectors = torch.tensor(table.to_numpy())
    model.get_input_embeddings().weight.data = torch.cat([vectors.mean(0).expand(2, -1), vectors])
    with replacing(folder) as draft:
        model.save_pretrained(draft)
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=core, pad_token=_PAD, unk_token=_UNKNOWN
        ).save_pretrained(draft)
