"""A plain training loop for parts of a -base model, which goes on from its last saved step when it is run again.

Under `torchrun` each process takes its share of every batch. On a CPU that is faster than as many threads.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, distributed, nn
from tqdm import tqdm

Example = TypeVar("Example")
SAVE_STEPS = 10


class Schedule(NamedTuple):
    """The learning rate rises to `rate` over `warmup` steps, and falls in a line to 0 over the share `decay` of all."""

    rate: float
    weight_decay: float
    warmup: int = 20
    decay: float = 1.0

    def at(self, step: int, steps: int) -> float:
        return self.rate * min((step + 1) / self.warmup, 1, (1 - step / steps) / self.decay)


def train_stage(
    parts: nn.Module,
    batches: Sequence[Sequence[Example]],
    loss_of: Callable[[Example], Tensor],
    schedule: Schedule,
    state_file: Path,
) -> None:
    """Take one step a batch, on the mean loss of its examples."""
    rank, size = rank_and_size()
    weights = list(parts.parameters())
    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
    done = _resume(parts, optimizer, state_file)
    steps = range(done, len(batches))
    progress, mean = tqdm(steps, state_file.stem, len(batches), initial=done, mininterval=30, disable=rank > 0), 0.0
    parts.train()
    for step in progress:
        optimizer.param_groups[0]["lr"], batch = schedule.at(step, len(batches)), batches[step]
        for place in range(rank, len(batch), size):
            torch.manual_seed(step * len(batch) + place)
            loss = loss_of(batch[place])
            (loss / len(batch)).backward()
            mean += (loss.item() - mean) / min(step - done + 1, 100)
        if size > 1:
            _sum_gradients(weights)
        nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        progress.set_postfix(loss=f"{mean:.3f}", refresh=False)
        if rank == 0 and ((step + 1) % SAVE_STEPS == 0 or step + 1 == len(batches)):
            state = {"weights": parts.state_dict(), "optimizer": optimizer.state_dict(), "step": step + 1}
            torch.save(state, state_file.with_suffix(".part"))
            state_file.with_suffix(".part").replace(state_file)
    parts.eval()


def rank_and_size() -> tuple[int, int]:
    """This process takes `batch[rank::size]`."""
    return (distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else (0, 1)


def _resume(parts: nn.Module, optimizer: torch.optim.Optimizer, state_file: Path) -> int:
    if not state_file.exists():
        return 0
    state = torch.load(state_file, weights_only=True)
    parts.load_state_dict(state["weights"])
    optimizer.load_state_dict(state["optimizer"])
    return state["step"]


def _sum_gradients(weights: Sequence[Tensor]) -> None:
    flat = torch.cat([(torch.zeros_like(one) if one.grad is None else one.grad).flatten() for one in weights])
    distributed.all_reduce(flat)
    for one, gradient in zip(weights, flat.split([one.numel() for one in weights]), strict=True):
        one.grad = gradient.view_as(one)


def in_bf16_if_fast() -> torch.autocast:
    capabilities = torch.cpu.get_capabilities()
    return torch.autocast("cpu", torch.bfloat16, any(capabilities.get(name) for name in ("amx_bf16", "avx512_bf16")))
