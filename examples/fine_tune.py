"""Fine-tune the shipped model with a plain Seq2SeqTrainer: python examples/fine_tune.py FILE OUTPUT_FOLDER"""

import sys

from datasets import Dataset
from transformers import AutoModelForSeq2SeqLM, DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from modeling_mts import MTSTokenizer, find_model, read_timelines, register, trainer_metrics

file, output = sys.argv[1:]
register()
model = AutoModelForSeq2SeqLM.from_pretrained(find_model("mts-en-base"))
tokenizer = MTSTokenizer.from_pretrained(find_model("mts-en-base"))

examples = [dict(tokenizer(timeline.to_dict(), text_target=timeline.summary)) for timeline in read_timelines(file)]
splits = Dataset.from_list(examples).train_test_split(0.2, seed=0)

trainer = Seq2SeqTrainer(
    model,
    Seq2SeqTrainingArguments(
        output, learning_rate=5e-4, num_train_epochs=2, per_device_train_batch_size=4, predict_with_generate=True
    ),
    data_collator=DataCollatorForSeq2Seq(tokenizer, model),
    train_dataset=splits["train"],
    eval_dataset=splits["test"],
    processing_class=tokenizer,
    compute_metrics=trainer_metrics(tokenizer),
)
trainer.train()
print(trainer.evaluate())
model.export(output, tokenizer)
