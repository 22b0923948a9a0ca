"""A table, from its lobby to its outcome. Pure: a change returns a new table or raises a refusal.

Every `now` here is play time, which stands still while players cannot reach the bot.
"""
