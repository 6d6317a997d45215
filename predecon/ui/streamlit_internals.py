"""The only use of Streamlit's private Python modules."""

from streamlit import net_util


def disable_address_lookups() -> None:
    """For a request with a foreign Origin, Streamlit would ask an outside host for this machine's IP address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
