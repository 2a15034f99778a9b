"""One training run, for either model."""

import math
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset, IterableDataset
from pytorch_optimizer import SOAP
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    EarlyStoppingCallback,
    GenerationConfig,
    PreTrainedModel,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    TrainerCallback,
    set_seed,
)

from mts_tokenization import MTSTokenizer, train_tokenizer

from ..errors import InputError
from ..hub.choosing import usual_device
from ..hub.registering import register_models
from ..staging import write_errors
from .allocator import ReleaseFreedMemory, keep_freed_memory
from .batches import CitingCollator, encode_all, in_training_order, in_whole_batches, stream_in_training_order, texts_of
from .output_folder import CHECKPOINTS, begin_run, last_whole_checkpoint
from .settings import Settings

VOCABULARY_RECORDS = 50_000
SCHEDULES = {"linear": "linear", "constant": "constant_with_warmup", "halving": "reduce_lr_on_plateau"}


def start_from_preset(
    preset: Path, records: Dataset | IterableDataset, settings: Settings, **config_changes: Any
) -> tuple[PreTrainedModel, MTSTokenizer]:
    """Learn a vocabulary from the first records, and draw random weights."""
    register_models()
    config = AutoConfig.from_pretrained(preset, **config_changes)
    tokenizer = train_tokenizer(
        (text for record in islice(records, VOCABULARY_RECORDS) for text in texts_of(record)),
        config.known_tokens,
        settings.vocabulary,
        copy_slots=config.copy_slots,
        reads="timelines" if config.model_type == "mts" else "sentences",
        lowercase=settings.lowercase,
        mask_digits=settings.mask_digits,
    )
    config.vocab_size, config.copy_slots = len(tokenizer) + tokenizer.copy_slots, tokenizer.copy_slots
    set_seed(settings.seed)
    model = AutoModelForSeq2SeqLM.from_config(config)
    model.generation_config = GenerationConfig.from_pretrained(preset)
    return model, tokenizer


def train(
    model: PreTrainedModel,
    tokenizer: MTSTokenizer,
    records: Dataset | IterableDataset,
    validation: Dataset | None,
    output: Path,
    settings: Settings,
    resume: bool = False,
    device: torch.device | None = None,
) -> float | None:
    """Train, and save the weights that did best on `validation`. Returns their validation loss."""
    keep_freed_memory()
    size = len(records) if isinstance(records, Dataset) else None
    if size is None and not settings.max_steps:
        raise InputError("a stream has no known length: set --max-steps")
    device = device or usual_device()
    arguments = _arguments(output, settings, validation is not None, size is None, on_cpu=device.type == "cpu")
    if device.index not in (None, arguments.device.index) or device.type != arguments.device.type:
        raise InputError(f"Trainer would use {arguments.device}, not {device}: choose with CUDA_VISIBLE_DEVICES")
    together = settings.batch_size * arguments.world_size
    epoch_steps = math.ceil(size / together / settings.accumulation) if size else sys.maxsize
    interval = epoch_steps if settings.schedule == "halving" and size else min(epoch_steps, 500)
    arguments.save_steps = arguments.eval_steps = settings.eval_steps or interval
    with arguments.main_process_first():
        arrange = stream_in_training_order if size is None else in_training_order
        examples = arrange(records, tokenizer, settings, together)
        if arguments.should_save:
            begin_run(output, asdict(settings) | {"data": [size, next(iter(examples))["labels"]]}, resume)
    if size and settings.max_steps:
        arguments.max_steps = min(settings.max_steps, math.ceil(len(examples) / together / settings.accumulation))

    callbacks = [EarlyStoppingCallback(settings.patience)] if validation is not None and settings.patience else []
    if settings.max_embedding_norm:
        callbacks.append(RenormalizeEmbeddings(settings.max_embedding_norm, epoch_steps))
    model.to(arguments.device)
    trainer = Seq2SeqTrainer(
        model=model,
        args=arguments,
        data_collator=CitingCollator(tokenizer, model),
        train_dataset=examples,
        eval_dataset=None if validation is None else in_whole_batches(encode_all(validation, tokenizer), together),
        processing_class=tokenizer,
        callbacks=[ReleaseFreedMemory(), *callbacks],
        optimizers=(_optimizer(model, settings), None),
    )
    advice = ". --resume goes on from the last whole checkpoint"
    with write_errors(output, advice), redirect_stdout(sys.stderr):  # Trainer prints its progress
        trainer.train(resume_from_checkpoint=last_whole_checkpoint(output) if resume else None)
        trainer.save_model(str(output))
    if arguments.should_save:
        (output / "training_args.bin").unlink()  # a pickle, which nothing reads
    return trainer.state.best_metric


def _arguments(
    output: Path, settings: Settings, validated: bool, streamed: bool, on_cpu: bool
) -> Seq2SeqTrainingArguments:
    if settings.schedule == "halving" and not validated:
        raise InputError("this preset halves its learning rate by the validation loss, so it needs validation data")
    return Seq2SeqTrainingArguments(
        output_dir=str(output / CHECKPOINTS),
        num_train_epochs=1,  # the epochs are laid out in the data
        max_steps=settings.max_steps or -1,
        train_sampling_strategy="sequential",
        per_device_train_batch_size=settings.batch_size,
        per_device_eval_batch_size=settings.batch_size,
        gradient_accumulation_steps=settings.accumulation,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=SCHEDULES[settings.schedule],
        lr_scheduler_kwargs={"factor": 0.5, "patience": 0} if settings.schedule == "halving" else {},
        warmup_steps=settings.warmup_steps,
        weight_decay=settings.weight_decay,
        max_grad_norm=settings.max_grad_norm,
        eval_strategy="steps" if validated else "no",
        load_best_model_at_end=validated,
        prediction_loss_only=True,
        save_total_limit=2,
        restore_callback_states_from_checkpoint=True,
        logging_steps=50,
        bf16=settings.bf16,
        use_cpu=on_cpu,
        dataloader_pin_memory=torch.cuda.is_available() and not on_cpu,
        ddp_find_unused_parameters=False,
        accelerator_config={"dispatch_batches": False} if streamed else None,
        seed=settings.seed,
        report_to=[],
    )


def _optimizer(model: PreTrainedModel, settings: Settings) -> torch.optim.Optimizer:
    """Built here, because Trainer's `optim="adagrad"` ignores the initial accumulator."""
    optimizers: dict[str, tuple[type, dict[str, Any]]] = {
        "adamw": (torch.optim.AdamW, {"betas": (0.9, 0.98), "fused": True}),
        "soap": (SOAP, {"betas": (0.95, 0.98), "max_precondition_dim": 512, "precondition_frequency": 20}),
        "adagrad": (torch.optim.Adagrad, {"initial_accumulator_value": 0.1}),
        "sgd": (torch.optim.SGD, {}),
    }
    optimizer, options = optimizers[settings.optimizer]
    matrices, biases = (
        [weight for weight in model.parameters() if (weight.ndim > 1) == wide] for wide in (True, False)
    )
    groups = [{"params": matrices}, {"params": biases, "weight_decay": 0.0}]
    return optimizer(groups, lr=settings.learning_rate, weight_decay=settings.weight_decay, **options)


class RenormalizeEmbeddings(TrainerCallback):
    """The ABS paper's regulariser."""

    def __init__(self, max_norm: float, epoch_steps: int) -> None:
        self.max_norm, self.epoch_steps = max_norm, epoch_steps

    def on_step_end(self, args: Any, state: Any, control: Any, model: Any = None, **kwargs: Any) -> None:
        if state.global_step % self.epoch_steps == 0:
            for module in model.modules():
                if isinstance(module, torch.nn.Embedding):
                    module.weight.data.renorm_(2, 0, self.max_norm)
