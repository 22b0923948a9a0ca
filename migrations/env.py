"""Alembic's entry point. The bot hands over an open connection; there is no alembic.ini."""

from alembic import context

from durak_bot.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
