"""Razer keyboards, laptops, mice, mats and accessories."""
