"""Fine-tune the shipped model with a plain Seq2SeqTrainer: python examples/fine_tune.py FILE OUTPUT_FOLDER"""

import sys

from datasets import Dataset
from transformers import DataCollatorForSeq2Seq, Seq2SeqTrainer, Seq2SeqTrainingArguments

from modeling_mts import MTSForConditionalGeneration, MTSTokenizer, find_model, read_timelines, trainer_metrics

file, output = sys.argv[1:]
model = MTSForConditionalGeneration.from_pretrained(find_model("mts-en"))
tokenizer = MTSTokenizer.from_pretrained(find_model("mts-en"))

examples = [dict(tokenizer(timeline.to_dict(), text_target=timeline.summary)) for timeline in read_timelines(file)]
splits = Dataset.from_list(examples).train_test_split(0.2, seed=0)

trainer = Seq2SeqTrainer(
    model,
    Seq2SeqTrainingArguments(output, learning_rate=1e-3, num_train_epochs=3, predict_with_generate=True),
    data_collator=DataCollatorForSeq2Seq(tokenizer, model),
    train_dataset=splits["train"],
    eval_dataset=splits["test"],
    processing_class=tokenizer,
    compute_metrics=trainer_metrics(tokenizer),
)
trainer.train()
print(trainer.evaluate(custom_generate=model.grounded(tokenizer)))
model.export(output, tokenizer)
