"""Which input sentences a target draws on."""

from collections.abc import Callable, Sequence
from functools import partial

import torch

from heedful.focus.encoding import NO_SENTENCE, Batch, Encoded, encode
from heedful.focus.likelihood import log_likelihoods, require_finite
from heedful.focus.ranking import Attribution
from heedful.focus.settings import AttributionName, Layout
from heedful.models.generator import NO_TARGET, Generator, Memory
from heedful.runtime.batching import map_batches
from heedful.runtime.shards import Job
from heedful.sources.examples import Example

SHORTLIST = 3

# For each row, a score for each of its `Encoded.sentences()`.
Method = Callable[[Generator, Sequence[Encoded]], list[list[float]]]
# [rows, tokens] scores, to be summed over each sentence.
TokenMethod = Callable[[Generator, Batch], torch.Tensor]


def loo(generator: Generator, rows: Sequence[Encoded]) -> list[list[float]]:
    """Leave-one-out: log P(y given x) - log P(y given x with the sentence padded over)."""
    pad_id = generator.blank_id
    ablations = [
        [row.pad_over(row.positions({index}), pad_id) for index in row.sentences()] for row in rows
    ]
    log_p = log_likelihoods(generator, [*rows, *(each for some in ablations for each in some)])
    return [
        [log_p[row] - log_p[ablated] for ablated in some]
        for row, some in zip(rows, ablations, strict=True)
    ]


@torch.inference_mode()
def cross_loo(generator: Generator, rows: Sequence[Encoded]) -> list[list[float]]:
    """As `loo`, but the input is encoded once and a sentence is only hidden from the target."""

    def score(row: Encoded) -> list[float]:
        batch = Batch.of(generator, [row])
        memory = generator.structure.encode(batch.input_ids, batch.attention_mask)
        owners = torch.tensor(row.sentence_of, device=generator.runtime.device)

        def log_p(visible: list[torch.Tensor]) -> list[float]:
            targets = batch.targets.expand(len(visible), -1)
            return generator.log_likelihood(memory, torch.stack(visible), targets).tolist()

        masks = [batch.attention_mask[0].bool(), *(owners != index for index in row.sentences())]
        # A copy costs its target's tokens, each with logits for the whole vocabulary.
        size, budget = 2 * len(row.target_ids), generator.runtime.batch_tokens
        whole, *ablated = map_batches(log_p, masks, lambda _: size, budget)
        return [whole - each for each in ablated]

    return [score(row) for row in rows]


def gate_loo(generator: Generator, rows: Sequence[Encoded]) -> list[list[float]]:
    """`gate` shortlists sentences, and `cross-loo` scores those on the same encoding.

    The others keep `gate`'s order, below the shortlist.
    """

    def compute(some: list[Encoded]) -> list[list[float]]:
        batch = Batch.of(generator, some)
        with torch.no_grad():
            memory = generator.structure.encode(batch.input_ids, batch.attention_mask)
        whole, slopes = _gate(generator, batch, memory)
        estimates = [
            dict(zip(row.sentences(), each, strict=True))
            for row, each in zip(some, _by_sentence(some, batch, slopes), strict=True)
        ]
        lists = [sorted(each, key=lambda index: -each[index])[:SHORTLIST] for each in estimates]
        # Every row needs equally many copies, so a short list is filled by repeating it.
        hidden = torch.tensor([(each * SHORTLIST)[:SHORTLIST] for each in lists]).to(whole.device)
        owners = generator.pad_inputs([row.sentence_of for row in some], NO_SENTENCE)
        visible = batch.attention_mask.bool()[:, None] & (owners[:, None] != hidden[..., None])
        with torch.no_grad():
            targets = batch.targets.repeat_interleave(SHORTLIST, dim=0)
            ablated = generator.log_likelihood(memory, visible.flatten(0, 1), targets)
        drops = (whole[:, None] - ablated.view(len(some), -1)).tolist()
        return [
            _below(each, dict(zip(listed, found, strict=False)))
            for each, listed, found in zip(estimates, lists, drops, strict=True)
        ]

    def size(row: Encoded) -> int:
        return len(row.input_ids) + 2 * SHORTLIST * len(row.target_ids)

    return map_batches(compute, rows, size, generator.runtime.batch_tokens)


def _below(estimates: dict[int, float], measured: dict[int, float]) -> list[float]:
    """Shift the estimates down, if need be, so that none passes a measured score."""
    shift = max(0, min(estimates[index] for index in measured) - min(measured.values()))
    return [measured.get(index, estimate - shift) for index, estimate in estimates.items()]


@torch.inference_mode()
def attention(generator: Generator, batch: Batch) -> torch.Tensor:
    """Cross-attention weight, summed over target steps, heads and layers."""
    with generator.structure.recorded() as layers:
        batch.log_likelihood(generator)
    steps = (batch.targets != NO_TARGET).float()
    return torch.stack([torch.einsum("rhst,rs->rt", each.float(), steps) for each in layers]).sum(0)


def grad_norm(generator: Generator, batch: Batch) -> torch.Tensor:
    """The L2 norm of the gradient of log P(y given x) at a token's embedding."""
    _, gradient = _embeddings_and_gradient(generator, batch)
    return gradient.square().sum(dim=-1).sqrt()


def grad_input(generator: Generator, batch: Batch) -> torch.Tensor:
    """That gradient's dot product with the embedding."""
    embeddings, gradient = _embeddings_and_gradient(generator, batch)
    return (embeddings * gradient).sum(dim=-1)


def gate(generator: Generator, batch: Batch) -> torch.Tensor:
    """The gradient of log P(y given x) at a zero bias on a token's cross-attention logits."""
    with torch.no_grad():
        memory = generator.structure.encode(batch.input_ids, batch.attention_mask)
    return _gate(generator, batch, memory)[1]


@torch.enable_grad()
def _gate(generator: Generator, batch: Batch, memory: Memory) -> tuple[torch.Tensor, torch.Tensor]:
    """log P(y given x), and that gradient."""
    bias = torch.zeros_like(batch.input_ids, dtype=torch.float32, requires_grad=True)
    with generator.structure.biased(bias):
        log_p = generator.log_likelihood(memory, batch.attention_mask, batch.targets)
    return log_p.detach(), torch.autograd.grad(log_p.sum(), bias)[0]


@torch.enable_grad()
def _embeddings_and_gradient(
    generator: Generator, batch: Batch
) -> tuple[torch.Tensor, torch.Tensor]:
    embeddings, memory = generator.encode_traced(batch.input_ids, batch.attention_mask)
    log_p = generator.log_likelihood(memory, batch.attention_mask, batch.targets)
    return embeddings.detach().float(), torch.autograd.grad(log_p.sum(), embeddings)[0].float()


def _summed(
    method: TokenMethod, generator: Generator, rows: Sequence[Encoded]
) -> list[list[float]]:
    def compute(some: list[Encoded]) -> list[list[float]]:
        batch = Batch.of(generator, some)
        return _by_sentence(some, batch, method(generator, batch))

    return map_batches(compute, rows, Encoded.size, generator.runtime.batch_tokens)


def _by_sentence(rows: list[Encoded], batch: Batch, tokens: torch.Tensor) -> list[list[float]]:
    sums = []
    for row, scores, real in zip(rows, tokens, batch.attention_mask.bool(), strict=True):
        totals = dict.fromkeys([NO_SENTENCE, *row.sentences()], 0.0)
        for owner, score in zip(row.sentence_of, scores[real].tolist(), strict=True):
            totals[owner] += score
        sums.append([*totals.values()][1:])
    return sums


METHODS: dict[AttributionName, Method] = {
    "loo": loo,
    "attention": partial(_summed, attention),
    "grad-norm": partial(_summed, grad_norm),
    "grad-input": partial(_summed, grad_input),
    "cross-loo": cross_loo,
    "gate": partial(_summed, gate),
    "gate-loo": gate_loo,
}


def attribution_job(
    generator: Generator, layout: Layout, method: AttributionName
) -> Job[Example, Attribution]:
    def compute(examples: list[Example]) -> list[Attribution]:
        rows = encode(generator, layout, examples)
        scores = METHODS[method](generator, rows)
        require_finite(generator, (value for values in scores for value in values))
        return [
            Attribution(example.id, tuple(row.sentences()), tuple(values))
            for example, row, values in zip(examples, rows, scores, strict=True)
        ]

    return Job(f"attribute ({method})", compute, Attribution, shard_size=16)
