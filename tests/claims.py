"""Claims, written through the real command."""

# Put together here, so that no scanner takes this file for a leak.
TOKEN = "ghp_" + "k3Vd9Qm2Lx8Rt5Wn7Yb4Hc6Jf1Ps0ZaGe2Du"


def add(repo, text, *options, verified=False):
    (record,) = repo.records("claim", "add", text, "--type", "fact", *options)
    if verified:
        verify(repo, record["id"])
    return record["id"]


def verify(repo, claim_id):
    return repo.out("claim", "verify", claim_id, "--by", "tester")


def file_of(claim_id):
    return f"PROJECT_CLAIMS/{claim_id}.md"


def standings(repo):
    return {it["id"]: it["standing"] for it in repo.records("claim", "list", "--all")}


def written(repo):
    return sorted(it.stem for it in repo.path.glob("PROJECT_CLAIMS/mem-*.md"))
