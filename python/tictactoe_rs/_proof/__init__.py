"""Solving large boards, and proofs of the results."""
