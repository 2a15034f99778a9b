"""A plain training loop for one part of a -base model, which goes on from its last saved step when it is run again."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

Batch = TypeVar("Batch")
WARMUP_STEPS = 20
SAVE_STEPS = 20


def train_stage(
    part: nn.Module,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    optimizer: torch.optim.Optimizer,
    state_file: Path,
    last_rate: float = 0.0,
) -> None:
    """Take one step a batch. The learning rate falls in a line, to the share `last_rate` of the optimizer's."""
    rates, done = [group["lr"] for group in optimizer.param_groups], 0
    if state_file.exists():
        state = torch.load(state_file, weights_only=True)
        part.load_state_dict(state["weights"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    part.train()
    progress, mean = tqdm(range(done, len(batches)), state_file.stem, len(batches), initial=done, mininterval=30), 0.0
    for step in progress:
        torch.manual_seed(step)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / WARMUP_STEPS, 1 - (1 - last_rate) * step / len(batches))
        loss = loss_of(batches[step])
        loss.backward()
        nn.utils.clip_grad_norm_(part.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        mean += (loss.item() - mean) / min(step - done + 1, 50)
        progress.set_postfix(loss=f"{mean:.3f}", refresh=False)
        if (step + 1) % SAVE_STEPS == 0 or step + 1 == len(batches):
            state = {"weights": part.state_dict(), "optimizer": optimizer.state_dict(), "step": step + 1}
            torch.save(state, state_file.with_suffix(".part"))
            state_file.with_suffix(".part").replace(state_file)
    part.eval()


def in_bf16_if_fast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("amx_bf16")))
