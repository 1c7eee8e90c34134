"""Sentences, made from facts. No decision ever reads one."""
