"""Fill a template of buyer, company bought, price and date from news sentences.

python examples/acquisitions.py
"""

from nltk_mbsp.pipeline.parser import ShallowParser

NEWS = """
Northwind Traders acquired Bluebird Software for $120 million on March 3, 2021.
Harbor Foods was bought by Greenfield Holdings for $2.5 billion in January 2019.
On Tuesday, Orion Energy agreed to buy Solaris Power for $640 million.
Maple Bank did not acquire Cedar Finance.
Atlas Freight, which purchased Rapid Couriers in June 2020, reported a loss of $8 million.
Vega Motors bought Comet Batteries and Nova Glass.
Quill Press lost $3 million in May 2018.
"""

# "subject" and "object" see through passives, relative clauses and coordination.
DEAL = """
[VP lemma=acquire|buy|purchase negated=false
    subject->buyer:[NP tag=NN.*]
    object->company:[NP tag=NN.*]]
"""
PRICE = "for price:[entity=MONEY]"
DATE = "date:[entity=DATE]"


def nearest(verb, pattern, name):
    """The match nearest to the verb, with no other verb chunk between them."""
    others = [match for match in verb.sentence.search("[VP]") if match.start != verb.start]
    low = max((other.stop for other in others if other.start < verb.start), default=0)
    high = min((x.start for x in others if x.start > verb.start), default=len(verb.sentence))
    found = [match[name] for match in verb.sentence.search(pattern) if low <= match.start < high]
    return min(found, key=lambda phrase: abs(phrase.start - verb.start)).text if found else None


def acquisitions(text):
    for deal in text.search(DEAL):
        for company in deal.captures["company"]:
            yield {
                "buyer": deal["buyer"].text,
                "company": company.text,
                "price": nearest(deal, PRICE, "price"),
                "date": nearest(deal, DATE, "date"),
            }


if __name__ == "__main__":
    for template in acquisitions(ShallowParser().analyze(NEWS)):
        print(template)
