"""The compiled search behind the bots and the coach. It sees only what a person sees.

A *line* is a sequence of steps from the table. It ends when it turns a card or deals.
"""
