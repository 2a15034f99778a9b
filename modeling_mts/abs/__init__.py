"""ABS and ABS+, the attention-based headline model (Rush et al. 2015).

Shapes: B sentences, M source tokens, T contexts for each (target positions, or hypotheses), C context length,
V vocabulary, D width of context embeddings, H hidden width.
"""
