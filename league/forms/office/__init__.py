"""The secretary's forms. They parse what was typed; whether it can be done is for the services to say."""
