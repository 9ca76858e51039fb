"""Microphone, speaker, wheel and vehicle: a Protocol each, and real adapters."""
