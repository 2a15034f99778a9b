"""MTS, the memory-based timeline summarizer (Chen et al. 2019). Equation numbers are the paper's.

Shapes: B timelines, K hypotheses for each, E events, S source tokens, T target length, V vocabulary; N real tokens and
M real events in a whole batch; d embedding width, k key width, H decoder width, D width of word states and event
vectors, G width of the global value, A attention width.
"""
