"""The paper's three non-transformers, as transformers models: they load, train and save as any."""

from typing import Any

import torch
import transformers
from torch import nn
from transformers.modeling_outputs import SequenceClassifierOutput

from heedful.errors import require_format

FORMAT_VERSION = 1
_CONVOLUTIONS = 4
_CLASSIFIER_WIDTH = 512


def _max_pooled(states: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    return states.masked_fill(~real[..., None], -torch.inf).amax(dim=1)


class BiLstm(nn.Module):
    """The last state of each direction. Encoders map [rows, tokens, width] to [rows, `size`]."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.size = 2 * hidden
        self.directions = nn.ModuleList(nn.LSTM(width, hidden, batch_first=True) for _ in range(2))

    def states(self, words: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        """Each direction reads its padding last, which is faster than packing and as exact."""
        mirrored = (real.sum(dim=1, keepdim=True) - real.cumsum(dim=1))[..., None]
        texts = (words, words.take_along_dim(mirrored, dim=1))
        read = zip(self.directions, texts, strict=True)
        return torch.cat([lstm(text)[0] for lstm, text in read], dim=-1)

    def forward(self, words: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        last = real.sum(dim=1)[:, None, None] - 1
        return self.states(words, real).take_along_dim(last, dim=1).squeeze(1)


class InferSent(BiLstm):
    """A BiLSTM with max pooling."""

    def forward(self, words: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        return _max_pooled(self.states(words, real), real)


class ConvNet(nn.Module):
    """A stack of convolutions, with the max-pooled output of each."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.size = _CONVOLUTIONS * hidden
        widths = [width, *[hidden] * (_CONVOLUTIONS - 1)]
        self.layers = nn.ModuleList(nn.Conv1d(each, hidden, 3, padding=1) for each in widths)

    def forward(self, words: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        pooled = []
        for layer in self.layers:
            words = layer((words * real[..., None]).mT).relu().mT
            pooled.append(_max_pooled(words, real))
        return torch.cat(pooled, dim=-1)


ENCODERS: dict[str, type[BiLstm | ConvNet]] = {
    "infersent": InferSent,
    "bilstm": BiLstm,
    "convnet": ConvNet,
}


class SentencePairConfig(transformers.PreTrainedConfig):  # type: ignore[misc]
    model_type = "heedful-sentence-pair"

    format_version: int = FORMAT_VERSION
    sentence_encoder: str = "infersent"
    vocab_size: int = 1
    embedding_size: int = 1
    hidden_size: int = 1


class SentencePairModel(transformers.PreTrainedModel):  # type: ignore[misc]
    """Encodes the two sentences apart, and classifies [u, v, |u - v|, u * v]."""

    config_class = SentencePairConfig

    def __init__(self, config: SentencePairConfig) -> None:
        require_format(config.name_or_path, config.format_version, FORMAT_VERSION)
        super().__init__(config)
        self.words = nn.Embedding(config.vocab_size, config.embedding_size)
        self.encoder = ENCODERS[config.sentence_encoder](config.embedding_size, config.hidden_size)
        self.head = nn.Sequential(
            nn.Linear(4 * self.encoder.size, _CLASSIFIER_WIDTH),
            nn.ReLU(),
            nn.Linear(_CLASSIFIER_WIDTH, config.num_labels),
        )
        self.post_init()

    def get_input_embeddings(self) -> nn.Embedding:
        return self.words

    def _init_weights(self, module: nn.Module) -> None:
        """PyTorch's own initial weights stay."""

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, token_type_ids: torch.Tensor
    ) -> Any:
        """`token_type_ids` is 0 on the premise and 1 on the hypothesis."""
        u, v = (
            self._sentence(input_ids, attention_mask.bool() & (token_type_ids == side))
            for side in (0, 1)
        )
        return SequenceClassifierOutput(logits=self.head(torch.cat([u, v, abs(u - v), u * v], -1)))

    def _sentence(self, input_ids: torch.Tensor, own: torch.Tensor) -> torch.Tensor:
        real, places = own.sort(dim=1, descending=True, stable=True)
        longest = int(own.sum(dim=1).max())
        words = self.words(input_ids.gather(1, places[:, :longest]))
        encoded: torch.Tensor = self.encoder(words, real[:, :longest])
        return encoded


transformers.AutoConfig.register(SentencePairConfig.model_type, SentencePairConfig)
transformers.AutoModelForSequenceClassification.register(SentencePairConfig, SentencePairModel)
