"""Ask a SPARQL endpoint, such as Nanopub Query."""

import re
from http.client import HTTPException
from urllib.error import HTTPError

import pyoxigraph
from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed, SPARQLWrapperException

from certnano._version import __version__
from certnano.errors import QueryError, ServiceError
from certnano.nanopubs.terms import PREFIXES

# Nanopub Query stops evaluating after 60 seconds.
_TIMEOUT_SECONDS = 75


def ask_endpoint(url: str, query: str) -> pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean:
    endpoint = SPARQLWrapper(url, returnFormat=JSON, agent=f"certnano/{__version__}")
    endpoint.setQuery(_missing_prefixes(query) + query)
    if endpoint.queryType not in ("SELECT", "ASK"):
        raise QueryError("only SELECT and ASK queries are sent to an endpoint")
    endpoint.setMethod(POST)
    endpoint.setOnlyConneg(True)
    endpoint.setTimeout(_TIMEOUT_SECONDS)
    try:
        with endpoint.query().response as response:
            return pyoxigraph.parse_query_results(response.read(), pyoxigraph.QueryResultsFormat.JSON)
    except QueryBadFormed as error:
        raise QueryError(f"{url} refused the query: {_reason(error)}") from None
    except (SPARQLWrapperException, HTTPError) as error:
        raise ServiceError(f"{url} did not answer the query: {_reason(error)}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise ServiceError(f"cannot reach {url}: {getattr(error, 'reason', error)}") from None
    except SyntaxError:
        raise ServiceError(f"{url} did not answer with SPARQL results; is it a query endpoint?") from None


def _missing_prefixes(query: str) -> str:
    """Some servers refuse a prefix that is declared twice."""
    declared = set(re.findall(r"(?i)PREFIX\s*([\w-]*):", query))
    return "".join(f"PREFIX {prefix}: <{base}>\n" for prefix, base in PREFIXES.items() if prefix not in declared)


def _reason(error: Exception) -> str:
    return " ".join(str(error).split())[:400]
