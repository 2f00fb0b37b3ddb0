"""Bots that are programs in any language, and the line protocol that they speak."""
