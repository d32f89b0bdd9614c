"""Keyboards that run QMK with one of its two streaming protocols."""
