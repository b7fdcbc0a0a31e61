"""The optimizers and the seeded, resumable training loop."""

import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from corpus import IGNORED, BatchIndex, Dataset
from network import Network, compute_loss, score_relations
from torch import Tensor

CHECKPOINT_INTERVAL_SECONDS = 240
EVALUATION_COUNT = 8
EVALUATION_BATCH_WORDS = 4000
# bfloat16 is twice as fast on a CPU that supports it, and far slower on one that does not.
USE_CPU_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


@dataclass(frozen=True)
class Schedule:
    epochs: int
    seed: int
    learning_rate: float
    step_words: int  # the gradients of about two batches are accumulated for each step
    weight_decay: float = 0.03
    warmup_fraction: float = 0.02


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalized updates. PyTorch's own needs bfloat16, which some CPUs lack."""

    def __init__(self, matrices: list[Tensor], weight_decay: float) -> None:
        self.weight_decay = weight_decay
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": group} for group in by_shape.values()], {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            x = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(x))
            x = x.lerp(momentum.lerp_(x, 0.08), 0.92)
            is_tall = x.shape[1] > x.shape[2]
            x = (x.mT if is_tall else x) / (x.norm(dim=(1, 2), keepdim=True) + 1e-9)
            x = x.bfloat16() if USE_CPU_BFLOAT16 else x
            for _ in range(4):  # Newton-Schulz iterations
                gram = x @ x.mT
                x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            update = (x.mT if is_tall else x).float() * (0.2 * x.shape[2] ** 0.5)
            update = rate * (self.weight_decay * torch.stack(matrices) + update)
            torch._foreach_sub_(matrices, update.contiguous().unbind())


class Trainer:
    """Accumulates gradients and updates the parameters of a network."""

    def __init__(self, network: Network, dataset: Dataset, schedule: Schedule) -> None:
        self.network, self.dataset, self.step_words = network, dataset, schedule.step_words
        matrices: list[Tensor] = []
        others: list[Tensor] = []
        for name, parameter in network.named_parameters():
            is_hidden = name.startswith(("blocks", "drafts", "stack", "context"))
            (matrices if is_hidden and parameter.ndim == 2 else others).append(parameter)
        self.optimizers = [
            Muon(matrices, schedule.weight_decay),
            torch.optim.AdamW(
                others, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
            ),
        ]

    def accumulate_gradients(self, index: BatchIndex) -> None:
        batch = self.dataset.get_batch(index)
        with torch.autocast("cpu", enabled=USE_CPU_BFLOAT16):
            loss = compute_loss(self.network(batch), batch)
        (loss / self.step_words).backward()

    def update_parameters(self, learning_rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = learning_rate
            optimizer.step()
            optimizer.zero_grad()

    def save_checkpoint(self, path: Path, epoch_count: int, is_final: bool) -> None:
        states = [] if is_final else [optimizer.state_dict() for optimizer in self.optimizers]
        state = {"epochs": epoch_count, "network": self.network.state_dict(), "optimizers": states}
        torch.save(state, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def load_checkpoint(self, path: Path) -> int:
        """Returns the number of epochs that the checkpoint has completed."""
        checkpoint = torch.load(path)
        self.network.load_state_dict(checkpoint["network"])
        for optimizer, state in zip(self.optimizers, checkpoint["optimizers"], strict=False):
            optimizer.load_state_dict(state)
        return checkpoint["epochs"]


def configure_torch(thread_count: int, seed: int) -> None:
    torch.set_num_threads(thread_count)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)


def train_network(
    network: Network,
    train: Dataset,
    sampling_weights: np.ndarray,
    dev: Dataset | None,
    schedule: Schedule,
    checkpoint_path: Path,
) -> None:
    """Trains `network`, resuming from `checkpoint_path` if it exists, and logs dev accuracy."""
    trainer = Trainer(network, train, schedule)
    first_epoch = trainer.load_checkpoint(checkpoint_path) if checkpoint_path.exists() else 0
    start_time = checkpoint_time = time.monotonic()
    for epoch in range(first_epoch, schedule.epochs):
        torch.manual_seed(schedule.seed * 1000 + epoch)
        rng = np.random.default_rng([schedule.seed, epoch])
        batches = train.sample_batches(sampling_weights, schedule.step_words // 2, rng)
        network.train()
        word_count = 0
        for batch_number, index in enumerate(batches):
            trainer.accumulate_gradients(index)
            word_count += index.length * len(index.offsets)
            if word_count >= 0.7 * schedule.step_words or index is batches[-1]:
                progress = (epoch + batch_number / len(batches)) / schedule.epochs
                scale = min(progress / schedule.warmup_fraction, 1 - progress)
                trainer.update_parameters(schedule.learning_rate * scale)
                word_count = 0
        is_final = epoch + 1 == schedule.epochs
        if is_final or time.monotonic() - checkpoint_time > CHECKPOINT_INTERVAL_SECONDS:
            trainer.save_checkpoint(checkpoint_path, epoch + 1, is_final)
            checkpoint_time = time.monotonic()
        if is_final or (epoch + 1) % -(-schedule.epochs // EVALUATION_COUNT) == 0:
            accuracy = f", dev {compute_accuracy(network, dev)}" if dev else ""
            seconds = time.monotonic() - start_time
            print(
                f"epoch {epoch + 1}/{schedule.epochs}: {seconds:.0f} s{accuracy}", file=sys.stderr
            )


@torch.no_grad()
def compute_accuracy(network: Network, dataset: Dataset) -> dict[str, float]:
    """Returns the percent accuracy of each word's argmax labels, with no tree constraint."""
    network.eval()
    correct_counts: Counter[str] = Counter()
    total_counts: Counter[str] = Counter()
    for index in dataset.split_into_batches(EVALUATION_BATCH_WORDS):
        batch = dataset.get_batch(index)
        batch.sources.zero_()
        scores = network(batch)
        outputs = {"upos": (scores.upos, batch.upos), "xpos": (scores.xpos, batch.xpos)}
        if scores.arcs is not None:
            outputs["head"] = (scores.arcs, batch.heads)
            outputs["relation"] = (score_relations(scores, batch.heads), batch.relations)
        for name, (logits, gold) in outputs.items():
            correct_counts[name] += int((logits.argmax(-1) == gold).sum())
            total_counts[name] += int((gold != IGNORED).sum())
    return {
        name: round(100 * correct_counts[name] / max(total, 1), 2)
        for name, total in total_counts.items()
    }
