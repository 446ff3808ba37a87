"""Small checks of whether memory can reach an agent here. Each returns findings, as data."""
