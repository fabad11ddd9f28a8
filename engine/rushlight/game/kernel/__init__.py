"""State, the ledger, the agenda, the machines and the registry. It imports no procedure."""
