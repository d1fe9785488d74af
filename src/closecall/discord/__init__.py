"""Play by post: a Discord bot that shows a table's prompts and sends its answers."""
