"""Inputs that are past a limit, or near one, each with its outcome."""
