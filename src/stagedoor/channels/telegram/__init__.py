"""Telegram, as a plain bot and as a Business connection on the creator's own account.

aiogram takes seconds and some 150 MB to import. Only `client`, `reading` and `sending` use it, and `channel` loads
them the first time a creator needs a bot.
"""
