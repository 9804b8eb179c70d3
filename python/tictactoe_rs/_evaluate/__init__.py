"""Measuring a bot: matches, audits and gauges."""
