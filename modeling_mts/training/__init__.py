"""Training recipes on an unpatched `Seq2SeqTrainer`."""
