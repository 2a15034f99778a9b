"""Does attention move from early to late events as a summary goes on?

    python -m benchmarks.time_attention TIMELINES.jsonl PICTURE.png [MODEL ...]

Each model reads its own free summaries back. The title, which is no event in time, is left out and reported apart.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from modeling_mts import pipeline, read_timelines
from modeling_mts.summarize.summary import model_input

STAGES = 10
KINDS = {"time_attention": "Time attention", "event_attention": "Event attention"}


def place_by_stage(weights):
    """From weights (T,E), the mean place attended to in each tenth of the summary: 0 the first event, 1 the last."""
    places = weights @ np.linspace(0, 1, weights.shape[1]) / weights.sum(1)
    return np.array([part.mean() for part in np.array_split(places, STAGES)])


@torch.inference_mode()
def follow(name, timelines):
    """Return, for each kind of attention, the places (timelines,STAGES) and the mean share that the title takes."""
    summarize = pipeline(model=name)
    model, tokenizer = summarize.model, summarize.tokenizer
    places, on_title = ({kind: [] for kind in KINDS} for _ in range(2))
    for timeline, written in zip(timelines, summarize(timelines, free=True), strict=True):
        batch = tokenizer(model_input(timeline, tokenizer), written["summary_text"], return_tensors="pt")
        output, titled = model(**batch.to(model.device), output_attentions=True), bool(timeline.title)
        for kind in KINDS:
            weights = output[kind][0].double().cpu().numpy()
            places[kind].append(place_by_stage(weights[:, titled:]))
            on_title[kind].append(weights[:, :titled].sum(1).mean())
    return {kind: (np.array(places[kind]), np.mean(on_title[kind])) for kind in KINDS}


def margin(values):
    return 1.96 * values.std(0, ddof=1) / len(values) ** 0.5


def main():
    from matplotlib.figure import Figure

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timelines")
    parser.add_argument("picture", type=Path)
    parser.add_argument("models", nargs="*", default=["mts-en"])
    given = parser.parse_args()
    timelines, progress = list(read_timelines(given.timelines)), (np.arange(STAGES) + 0.5) * 100 / STAGES
    figure = Figure((3.4 * len(given.models), 3.4), layout="constrained")
    panels = figure.subplots(1, len(given.models), sharey=True, squeeze=False)[0]
    for panel, name in zip(panels, given.models, strict=True):
        for kind, (places, on_title) in follow(name, timelines).items():
            mean, spread, shift = places.mean(0), margin(places), places[:, -1] - places[:, 0]
            panel.plot(progress, mean, label=KINDS[kind])
            panel.fill_between(progress, mean - spread, mean + spread, alpha=0.25)
            moved = f"{mean[0]:.2f} to {mean[-1]:.2f}, a move of {shift.mean():+.2f} ± {margin(shift):.2f}"
            print(f"{name}, {KINDS[kind]}: {moved}; {on_title:.0%} on the title")
        panel.set(title=Path(name).name, xlabel="Share of the summary written, %", ylim=(0, 1))
    panels[0].set_ylabel("Mean event (0 first, 1 last)")
    panels[0].legend()
    figure.savefig(given.picture, dpi=110)


if __name__ == "__main__":
    main()
