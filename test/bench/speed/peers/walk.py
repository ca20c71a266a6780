"""Times scipy's conjugate gradients and igraph on PersonalRank, to the same bound on the items' L1 error as Ramble's."""

import json
import sys
import time

import igraph
import numpy as np
import scipy.sparse as sparse
from scipy.sparse.linalg import LinearOperator, cg

ALPHA, ERROR = 0.85, 1e-6

edges = np.fromfile(sys.argv[1]).reshape(-1, 3)
wanted = json.loads(sys.argv[2])


def number_by_degree(ids):
    """As Ramble does, so that both get the same use of the processor's cache."""
    names, positions, counts = np.unique(ids, return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return names[order].astype(int), np.argsort(order)[positions].astype(np.int32)


user_ids, users = number_by_degree(edges[:, 0])
item_ids, items = number_by_degree(edges[:, 1])
R = sparse.csr_matrix((edges[:, 2], (users, items)))
user_sums, item_root = np.asarray(R.sum(1)).ravel(), np.sqrt(np.asarray(R.sum(0)).ravel())
B = (sparse.diags(user_sums**-0.5) @ R @ sparse.diags(1 / item_root)).tocsr()
Bt = B.T.tocsr()
A = LinearOperator((len(item_ids),) * 2, matvec=lambda y: y - ALPHA**2 * (Bt @ (B @ y)), dtype=float)
starts = [int(np.flatnonzero(user_ids == int(user))[0]) for user in wanted]


def right_side(user):
    return (1 - ALPHA) * ALPHA * R[user].toarray().ravel() / user_sums[user] / item_root


def solve(b, passes):
    return cg(A, b, rtol=0, maxiter=passes)[0]


def passes_needed(b):
    """Found outside the timing, so that scipy pays for no stopping test."""
    for passes in range(1, 100):
        residual = np.abs((b - A @ solve(b, passes)) * item_root).sum()
        if ALPHA**2 * residual / (1 - ALPHA**2) <= ERROR:
            return passes


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


sides = [right_side(user) for user in starts]
counts = [passes_needed(b) for b in sides]
graph = igraph.Graph(edges=np.column_stack([users, items + len(user_ids)]))
weights = None if (edges[:, 2] == 1).all() else edges[:, 2].tolist()
first = solve(sides[0], 60) * item_root
json.dump(
    {
        "scipy": [milliseconds(lambda: solve(b, passes)) for b, passes in zip(sides, counts)],
        "igraph": [
            milliseconds(lambda: graph.personalized_pagerank(damping=ALPHA, reset_vertices=user, weights=weights))
            for user in starts[:10]
        ],
        "best": {"id": str(item_ids[first.argmax()]), "score": first.max()},
    },
    sys.stdout,
)
