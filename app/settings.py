"""How one server is set up. `patience serve` fills this from flags and the environment."""

from dataclasses import dataclass

from platformdirs import user_data_path


def default_database() -> str:
    return f"sqlite:///{user_data_path('patience') / 'patience.db'}"


@dataclass(frozen=True)
class Settings:
    database: str
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    # Rates and per-player quotas.
    rate_limit: bool = True
    # Solver processes for reviews and verdicts. Winnable deals get as many, and hints one.
    solvers: int = 1
    # Winnable deals kept ready for each variant in use. 0: no background solving.
    ready_deals: int = 4
    metrics: bool = False
    access_log: bool = False
    # Where these three are given, they replace what the database keeps, and /admin cannot.
    site_name: str | None = None
    timezone: str | None = None
    invite_only: bool = False
