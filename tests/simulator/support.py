from simulator.score import Answer


def answer_of(verdict):
    findings = [(finding.rule, finding.player) for finding in verdict.findings]
    return Answer(verdict.site, verdict.hand_id, verdict.verdict, findings)
