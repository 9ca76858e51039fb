"""The interpreter: from speech or text to ranked choices and a decision."""
