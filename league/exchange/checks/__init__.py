"""Whether records agree with each other and with the league. A doubt is a question. It knows nothing of formats."""
