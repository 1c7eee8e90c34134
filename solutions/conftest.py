"""Lets `pytest` and `ptw` run straight inside any of these folders."""

import sys

# Bytecode can hide an edit made within the same second, which shows a stale green.
sys.dont_write_bytecode = True
