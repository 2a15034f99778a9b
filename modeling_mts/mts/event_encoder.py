"""The small encoder of a -base model, which reads every event of a timeline, each on its own."""

from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import AutoModel, PreTrainedModel

from .adapters import Adapted

EVENT_TOKENS = 96  # of each event, for sifting it; the writer and the check read all of it
EVENTS_A_PASS = 16


class EventEncoder(Adapted):
    auto_class = AutoModel
    rounded = r"^encoder\."

    def prepare(self, backbone: PreTrainedModel) -> None:
        del backbone.get_submodule("encoder").layer[self.backbone_config.num_hidden_layers :]

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Eqs. 1 to 3: each event on its own, as the mean of its word states."""
        whole = self.tokenizer(list(texts), verbose=False)["input_ids"]  # setting it to truncate is not thread-safe
        rows = [row[:-1][: EVENT_TOKENS - 1] + row[-1:] for row in whole]
        order = torch.tensor([len(row) for row in rows]).argsort(stable=True)
        vectors = []
        for part in tqdm(order.split(EVENTS_A_PASS), "Weighing events (--fast is quicker)", delay=10, disable=None):
            batch = self.tokenizer.pad({"input_ids": [rows[i] for i in part]}, return_tensors="pt")
            batch = batch.to(self.backbone.device)
            states, mask = self.backbone(**batch).last_hidden_state, batch["attention_mask"].unsqueeze(2)
            vectors.append((states * mask).sum(1) / mask.sum(1))
        return torch.cat(vectors)[order.argsort()]
