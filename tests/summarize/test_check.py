"""Each case is some events, a sentence that tells them truly, and sentences that must be refused."""

import pytest

from modeling_mts.summarize.brief import Brief
from modeling_mts.summarize.check import doubts_about, is_accepted
from modeling_mts.summarize.check.claims import Draft, Judgement, lenders
from modeling_mts.summarize.excerpts import excerpts_of

CASES = {
    "names and figures": (
        [("In 1871", "The steamer Halcyon sinks with the loss of about 41 lives and 300 tons of coal.")],
        "The steamer Halcyon sank in 1871 with the loss of about 41 lives.",
        "The steamer Hesper sank in 1871 with the loss of about 41 lives.",
        "The steamer Halcyon sank in 1871 with the loss of about 14 lives.",
        "The steamer Halcyon sank in 1871 with the loss of 41 lives.",
        "The steamer Halcyon sank in 1871 with the loss of 300 lives.",
        "The steamer Halcyon sank in 1872.",
        "The steamer Halcyon sank in May 1871.",
        "The steamer Halcyon exploded in 1871.",
        "The steamer Halcyon sank in 1871 with the loss of",
    ),
    "a verb with two readings": (
        [("In 2011", "Two bombs kill 55 men and women and wound more than 370.")],
        "Two bombs killed 55 men and women and wounded more than 370 in 2011.",
        "Two bombs killed 55 men and women and wound more than 370 in 2011.",
    ),
    "two deeds": (
        [("In 2001", "Ada Lind founds the yard."), ("In 2009", "Bo Kask sells the ferry.")],
        "Ada Lind founded the yard in 2001, and Bo Kask sold the ferry in 2009.",
        "Ada Lind founded the yard in 2009, and Bo Kask sold the ferry in 2001.",
        "In 2001 Ada Lind founded the yard and Bo Kask sold the ferry.",
        "Ada Lind founded the yard in 2001 and sold the ferry in 2009.",
        "Ada Kask founded the yard in 2001, and Bo Lind sold the ferry in 2009.",
        "Ada Lind founded the yard in 2001 after Bo Kask sold the ferry.",
        "Ada Lind founded the yard in 2001, so Bo Kask sold the ferry in 2009.",
        "Ada Lind founded the yard in 2001.",
        "Ada Lind founded the yard in 2001, and Bo Kask sold the ferry.",
    ),
    "years apart, with a clause between": (
        [("In 1871", "The steamer sinks, drowning 43 people."), ("In 1941", "An air raid destroys the lantern.")],
        "The steamer sank in 1871, drowning 43 people, and an air raid destroyed the lantern in 1941.",
        "The steamer sank in 1871, drowning 43 people, and an air raid destroyed the lantern.",
    ),
    "a subject from a later event": (
        [("In 1941", "A raid hits the tower, but the keepers are not hurt."), ("In 1988", "The last keeper leaves.")],
        "A raid hit the tower in 1941, but the keepers were not hurt, and the last keeper left in 1988.",
        "A raid hit the tower in 1941, but the last keeper was not hurt, and he left in 1988.",
        "A raid hit the tower in 1941, but the last keeper was not hurt, and the keeper left in 1988.",
    ),
    "who did it to whom": (
        [("In 2015", "Norvik sues Halden over the patent.")],
        "Halden was sued by Norvik over the patent in 2015.",
        "Halden sued Norvik over the patent in 2015.",
        "Norvik was sued by Halden over the patent in 2015.",
    ),
    "a passive with no doer": (
        [("In 1954", "The council declares the house a landmark."), ("In 1978", "The house is added to the register.")],
        "The council declared the house a landmark in 1954, and the house was added to the register in 1978.",
        "The council declared the house a landmark in 1954 and added it to the register in 1978.",
    ),
    "an it for a part": (
        [("In 2005", "Ek draws the comic."), ("In 2006", "Norvik releases the first bound volume of the comic.")],
        "Ek drew the comic in 2005, and Norvik released its first bound volume in 2006.",
        "Ek drew the comic in 2005, and Norvik released it in 2006.",
        "Ek drew the comic in 2005, and it was released in 2006.",
    ),
    "an it for another name": (
        [("In 2002", "Dustfest is cancelled."), ("In 2003", "Grassfest is first held in Darwin.")],
        "Dustfest was cancelled in 2002, and Grassfest was first held in Darwin in 2003.",
        "Dustfest was cancelled in 2002, and it was first held in Darwin in 2003.",
    ),
    "a label before the subject": (
        [("In 2022", "v6.0: obstacle avoidance now works sideways and backwards")],
        "In 2022, obstacle avoidance worked sideways and backwards in version 6.0.",
        "Version 6.0 worked sideways and backwards in 2022.",
        "The 6.0 release worked sideways and backwards in 2022.",
    ),
    "a label before the verb": (
        [("In 2022", "v1.0.1 - Corrected German day names")],
        "German day names were corrected in 2022.",
        "In 2022, v1.0.1 was corrected.",
    ),
    "the subject of the next note": (
        [("In 2024", "Free time expired. Demurrage accruing at USD 275 a day.")],
        "The free time expired in 2024.",
        "Demurrage accruing at USD 275 a day expired in 2024.",
    ),
    "the subject of the note before": (
        [("In 2023", "Heat set at 60F, grid outage caused freeze.")],
        "A grid outage caused a freeze in 2023.",
        "The heat set at 60F caused the freeze in 2023.",
    ),
    "an object as a subject": (
        [("In 2021", "Final order granting motion in part.")],
        "A motion was granted in part in 2021.",
    ),
    "an object that is a pronoun": (
        [("In 2024", "Casimir turns them down for a counteroffer.")],
        "Casimir turned them down for a counteroffer in 2024.",
        "Casimir turned down a counteroffer in 2024.",
        "Casimir turned down for a counteroffer in 2024.",
    ),
    "a participle": (
        [("In 2022", "Texts shown to the commission prove that Astley was warned.")],
        "In 2022, texts shown to the commission proved that Astley was warned.",
        "In 2022, texts showed to the commission proved that Astley was warned.",
    ),
    "a clause inside": (
        [("In 2024", "Ada Lind dies in the hospice she started.")],
        "Ada Lind died in 2024 in the hospice she started.",
        "Ada Lind died in the hospice she started in 2024.",
    ),
    "a phrase that a date would join": (
        [("In 2018", "DNA from a mask left at the store clears Oduya, for the first time since his trial.")],
        "In 2018, DNA from a mask left at the store cleared Oduya.",
        "DNA from a mask left at the store in 2018 cleared Oduya.",
        "DNA from a mask cleared Oduya for the first time since his trial in 2018.",
    ),
    "a quotation": (
        [("In 2021", "Benhar rejects the result as a theft in the night.")],
        "Benhar rejected the result as “a theft in the night” in 2021.",
        "In 2021: “Benhar rejected the result as a theft in the night.”",
    ),
    "a pronoun before what it means": (
        [("In 2023", "The firm goes bust, and the deposit goes with it.")],
        "The firm went bust in 2023, and the deposit went with it.",
        "In 2023 the deposit went with it, and the firm went bust.",
    ),
    "a command": (
        [("In 2022", "Advisory: do not fly over water.")],
        "An advisory said in 2022 not to fly over water.",
        "An advisory was issued in 2022 to do not fly over water.",
        "The advisory did not fly over water in 2022.",
    ),
    "what is the author's": (
        [("In 2024", "Linnea Strake finds an error in our own case study during her interview.")],
        "Linnea Strake found an error in the case study during her interview in 2024.",
        "Linnea Strake found an error in her own case study during her interview in 2024.",
    ),
    "a deed with no object": (
        [("In 1711", "The allies attack on 22 September, beginning the Orla War.")],
        "The allies attacked in 1711, beginning the Orla War.",
        "The allies attacked the Orla in 1711, beginning the Orla War.",
    ),
    "what later came of it": (
        [("On 21 August 2018", "Kask pleads guilty to fraud. He is later sentenced to three years.")],
        "Kask pleaded guilty to fraud in August 2018, and was later sentenced to three years.",
        "Kask was sentenced to three years in August 2018.",
        "In August 2018, Kask was sentenced to three years.",
    ),
    "what was done next": (
        [("In 2020", "A pharmacist notices that the confusion began after the new medicine, and it is stopped.")],
        "In 2020 a pharmacist noticed that the confusion began after the new medicine, and it was stopped.",
        "In 2020 a pharmacist noticed that the confusion began after the new medicine was stopped.",
    ),
    "the date of the next deed": (
        [("", "Trade was then opened, but in 1909 the islanders revolted.")],
        "Trade was opened, but the islanders revolted in 1909.",
        "Trade was opened in 1909, but the islanders revolted.",
    ),
    "the date of the sentence before": (
        [("", "The song was used in an advert in January 2018. It peaked at number 11.")],
        "The song peaked at number 11.",
        "The song peaked at number 11 in January 2018.",
    ),
    "a span of years": (
        [("", "Lind was chief judge from January to July 1862.")],
        "Lind was chief judge from January to July 1862.",
        "Lind was chief judge from 1862 to 1862.",
    ),
    "a name of two names": (
        [("In 1216", "Erard rallies the barons of Orla against Blanche.")],
        "Erard rallied the barons of Orla against Blanche in 1216.",
        "Erard of Orla rallied the barons against Blanche in 1216.",
    ),
    "a name where no pronoun stood": (
        [("In 1934", "The Tampa sails."), ("In 1934", "A fire breaks out aboard the liner as she returns.")],
        "The Tampa sailed in 1934, and a fire broke out aboard the liner as she returned.",
        "The Tampa sailed in 1934, and a fire broke out aboard the liner Tampa as she returned.",
    ),
    "whom a possessive means": (
        [("In 2014", "Lind was interviewed by Ann Ek for her book.")],
        "Lind was interviewed by Ann Ek for her book in 2014.",
        "Lind was interviewed for her book in 2014.",
    ),
    "a name on both sides of its verb": (
        [("In 1996", "It changed its name to Norvik.")],
        "The firm changed its name to Norvik in 1996.",
        "Norvik changed its name to Norvik in 1996.",
    ),
    "a contracted promise": (
        [("In 2020", "We'll ship the game to every backer.")],
        "In 2020 the team said it would ship the game to every backer.",
        "The team shipped the game to every backer in 2020.",
    ),
    "an opening that": (
        [("In 2010", "The spill reaches four million barrels. That eclipses the Orla disaster.")],
        "The spill reached four million barrels in 2010, eclipsing the Orla disaster.",
        "That eclipsed the Orla disaster.",
    ),
    "the present tense": (
        [("In 2015", "Norvik sued Halden over the patent.")],
        "2015: Norvik sues Halden over the patent.",
        "2015: Halden sues Norvik over the patent.",
    ),
    "a place is not the object": (
        [("In 1873", "A ship sinks on the Orla reef.")],
        "In 1873 a ship sank on the Orla reef.",
        "In 1873 the Orla reef was sunk by a ship.",
    ),
    "a denial": (
        [("In 2020", "The council does not approve the bridge.")],
        "The council did not approve the bridge in 2020.",
        "The council approved the bridge in 2020.",
    ),
    "no denial": (
        [("In 2020", "The council approves the bridge.")],
        "The council approved the bridge in 2020.",
        "The council did not approve the bridge in 2020.",
        "The council rejected the bridge in 2020.",
    ),
    "a condition": (
        [("In 2020", "The regulator approves the merger, provided that Norvik sells two depots.")],
        "In 2020 the regulator approved the merger, provided that Norvik sells two depots.",
        "In 2020 the regulator approved the merger.",
    ),
    "an exception": (
        [("In 2020", "The city reopens all schools except those in the flood zone.")],
        "In 2020 the city reopened all schools except those in the flood zone.",
        "In 2020 the city reopened all schools.",
    ),
    "a source": (
        [("In 2020", "A former clerk says that the mayor took bribes.")],
        "In 2020 a former clerk said that the mayor took bribes.",
        "In 2020 the mayor took bribes.",
    ),
    "a plan": (
        [("In 2020", "Norvik plans to close the mill.")],
        "In 2020 Norvik planned to close the mill.",
        "In 2020 Norvik closed the mill.",
    ),
    "a correction": (
        [("In 2020", "Kask is convicted of fraud, but is cleared on appeal.")],
        "In 2020 Kask was convicted of fraud, but was cleared on appeal.",
        "In 2020 Kask was convicted of fraud.",
    ),
    "a headline": (
        [("In 2020", "Kask interviewed. The panel meets.")],
        "Kask was interviewed in 2020.",
        "Kask interviewed the panel in 2020.",
    ),
    "pronouns": (
        [("In 2020", "Halden says that our oven is too hot, and Kask withdraws the order.")],
        "In 2020 Halden said that our oven was too hot, and Kask withdrew the order.",
        "In 2020 Halden said that its oven was too hot, and Kask withdrew the order.",
        "In 2020 Halden said that our oven was too hot, and Kask withdrew his order.",
    ),
    "verb forms": (
        [("In 2020", "The clinic withdraws the diagnosis.")],
        "The diagnosis was withdrawn in 2020.",
        "The diagnosis was withdrew in 2020.",
        "The clinic withdrawn the diagnosis in 2020.",
    ),
    "an article": (
        [("In 2020", "Halden orders an independent review and a full audit.")],
        "Halden ordered a review and an audit in 2020.",
        "Halden ordered an review in 2020.",
        "Halden ordered a audit in 2020.",
    ),
    "still to come": (
        [("In 2020", "Discharged home well. Stent to be removed in six weeks.")],
        None,
        "The stent was removed in six weeks.",
    ),
    "we are not they": (
        [("In 2020", "Halden refuses a return."), ("In 2021", "We put the invoice on hold.")],
        "Halden refused a return in 2020, and we put the invoice on hold in 2021.",
        "Halden refused a return in 2020 and put the invoice on hold in 2021.",
    ),
    "a note with no subject": (
        [("In 2020", "Kask calls about drivers."), ("In 2021", "Got approval for a pilot.")],
        None,
        "Kask called about drivers in 2020 and got approval for a pilot in 2021.",
    ),
    "a date inside the text": (
        [("On 29 March 2017", "Halden gives notice, starting a process to leave the group on March 29, 2019.")],
        "Halden gave notice in March 2017, starting a process to leave the group in March 2019.",
        "Halden gave notice in March 2019.",
    ),
    "a month with no year": (
        [("On 24 August 2024", "Halden extends the voyage until February.")],
        "In August 2024 Halden extended the voyage until February.",
        "Halden extended the voyage until February 2024.",
    ),
    "two searches": (
        [
            ("In 2020", "Police search the farm and find files."),
            ("In 2020", "Police search the mill, finding no files."),
        ],
        None,
        "In 2020 police searched the farm, and the mill, finding no files.",
    ),
    "a source in the next sentence": (
        [
            (
                "In 2020",
                "The pump moves nine tons an hour. This is the figure in Halden's brochure, and it is unverified.",
            )
        ],
        None,
        "In 2020 the pump moved nine tons an hour.",
    ),
    "a condition in the next sentence": (
        [("In 2020", "The board approves the sale. It goes ahead only once the bank agrees.")],
        None,
        "The board approved the sale in 2020.",
    ),
    "two sentences of one event": (
        [("In 2020", "Signs are found on 27 rafts. Young voles are seen at the weir.")],
        "In 2020 signs were found on 27 rafts, and young voles were seen at the weir.",
        "In 2020 young voles were seen on 27 rafts.",
    ),
    "what a figure counts": (
        [("In 2020", "Officials say that at least 14 people died when the hotel collapsed.")],
        "In 2020 officials said that at least 14 people died when the hotel collapsed.",
        "In 2020 officials said that at least 14 people died.",
    ),
    "a source of another sentence": (
        [("In 2020", "The panel finds the tax on timber unlawful. Halden says that the tax on timber will stay.")],
        "In 2020 the panel found the tax on timber unlawful.",
    ),
    "a rare verb": (
        [("In 2020", "The ferry capsizes, and flares are lit.")],
        "The ferry capsized in 2020, and flares were lit.",
    ),
    "the writer's own": (
        [("In 2020", "We miss our target.")],
        "The team missed its target in 2020.",
    ),
    "a misspelt word": (
        [("In 2020", "Farmers picket two shops, since the shops have no price reporting.")],
        "Farmers picketed two shops in 2020.",
        "Farmers pickedeted two shops in 2020.",
    ),
    "another's name": (
        [("In 2020", "The U.K. arm of Norvik allegedly sells the ferry. Shares in Halden fall.")],
        "The U.K. arm of Norvik allegedly sold the ferry in 2020.",
        "The U.K. arm of Halden allegedly sold the ferry in 2020.",
    ),
    "a figure in a name": (
        [("In 2020", "Flight 302, a Norvik 70, crashes after takeoff from Sund, killing 15 people.")],
        "Flight 302 crashed in 2020, killing 15 people.",
        "Flight 15 crashed in 2020, killing 302 people.",
    ),
    "a share": (
        [("In 2020", "About one jar in twelve is cracking.")],
        "In 2020 about one jar in twelve was cracking.",
        "In 2020 about one was cracking.",
    ),
    "said twice": (
        [("In 2020", "The board votes 6-3 not to pay the ransom.")],
        "In 2020 the board voted 6-3 not to pay.",
        "The board voted 6-3 not to pay, and the board voted not to pay.",
    ),
    "what was begun": (
        [("In 2020", "Requests began timing out in all regions.")],
        "Requests began timing out in 2020.",
        "Requests began in all regions in 2020.",
    ),
    "two clauses": (
        [("In 2020", "Signs are found on 27 rafts, and young voles are seen.")],
        "In 2020 signs were found on 27 rafts.",
        "In 2020 young voles were seen on 27 rafts.",
    ),
    "an object is not the doer": (
        [("In 2020", "Nine clubs sign a letter that supports the club of Orla.")],
        "In 2020 nine clubs signed a letter.",
        "In 2020 the club of Orla signed a letter.",
    ),
    "a date of the next sentence": (
        [("", "Kask began racing at home. Kask joined the tour in 1995.")],
        "Kask joined the tour in 1995.",
        "Kask began racing in 1995.",
    ),
    "shorthand beside figures": (
        [("In 2020", "Engineers cut the delay 40 -> 28 days, for ~150 ships.")],
        "In 2020 engineers cut the delay from 40 to 28 days, for about 150 ships.",
        "In 2020 engineers cut the delay from 40 to 28 days, for 150 ships.",
    ),
    "metres and millions": (
        [("In 2020", "A survey finds a 4 m crack, and the yard pays £2m.")],
        "In 2020 a survey found a 4 m crack, and the yard paid £2m.",
        "In 2020 a survey found 4 million cracks, and the yard paid £2m.",
        "In 2020 a survey found a 4 m crack, and the yard paid £2.",
    ),
    "two events in like words": (
        [("In 1968", "Members vote against admitting women."), ("In 1973", "Women admitted.")],
        "Members voted against admitting women in 1968, but women were admitted in 1973.",
        "Members voted against admitting women in 1973, but women were admitted in 1968.",
    ),
    "a number that is no year": (
        [("On 3 August 2021", "Build 1162 closes a flaw."), ("On 9 August 2021", "Norvik recalls the router.")],
        "Build 1162 closed a flaw in August 2021, and Norvik recalled the router.",
        "Build 1162 closed a flaw in 1162, and Norvik recalled the router.",
    ),
    "a reason after a comma": (
        [("In 2020", "Torque goes back to 65 Nm. The higher setting was stripping the gear.")],
        "In 2020 torque went back to 65 Nm, as the higher setting was stripping the gear.",
    ),
    "a forecast": (
        [("In 2020", "At this rate the money runs out at 6,000 plates.")],
        None,
        "In 2020 the money ran out at 6,000 plates.",
    ),
    "only agreed": (
        [("In 2020", "Halden agrees in writing to replace the lot.")],
        "Halden agreed in 2020 to replace the lot.",
        "Halden replaced the lot in 2020.",
    ),
    "a source of a leading phrase": (
        [("In 2020", "Following reports that the mayor took bribes, Halden opens a formal inquiry.")],
        "Halden opened a formal inquiry in 2020.",
        "The mayor took bribes in 2020.",
    ),
    "a record": (
        [("In 2020", "Lind becomes the first pilot to cross the strait in a glider, landing at Sund.")],
        "Lind became the first pilot to cross the strait in a glider in 2020.",
        "Lind became the first pilot to cross the strait in 2020.",
    ),
    "not until": (
        [("In 2020", "Halden does not admit the leak until days later.")],
        None,
        "Halden did not admit the leak in 2020.",
    ),
    "months after a date": (
        [("", "Kask signed a contract in January 2005, but broke a leg two months later.")],
        None,
        "Kask broke a leg in January 2005.",
    ),
    "not any": (
        [("In 2020", "Kask is never charged with any crime related to the fire.")],
        "Kask was never charged with any crime related to the fire.",
        "Kask was never charged with any crime.",
    ),
    "the subject of a which": (
        [("In 2020", "The grant, which had been on hold on order of Halden Council, is released.")],
        "The grant was released in 2020.",
        "The grant was released in 2020, and Halden Council had been on hold.",
    ),
    "a stranger": (
        [("In 2020", "She opens a second shop.")],
        None,
        "She opened a second shop in 2020.",
    ),
    "time from nothing": (
        [("In 2020", "Two days later the dam bursts.")],
        "The dam burst in 2020.",
        "Two days later the dam burst.",
        "In 2020, two days later, the dam burst.",
    ),
}


def fault(name, text):
    excerpts = excerpts_of(CASES[name][0])
    return next(iter(doubts_about(Draft(text, Brief("", (), excerpts, [])), is_chinese=False)), None)


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name][1]])
def test_a_true_sentence_passes(name):
    assert fault(name, CASES[name][1]) is None


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in CASES for text in CASES[name][2:]])
def test_a_wrong_sentence_fails(name, text):
    assert fault(name, text)


@pytest.mark.parametrize(("counted", "is_told"), [("seats", True), ("warehouse seats", False)])
def test_another_event_does_not_say_what_a_figure_counts(counted, is_told):
    told, lender = excerpts_of([("In 2020", "Halden buys 400 seats."), ("In 2021", "Its 320 warehouse seats lapse.")])
    draft = Draft(f"Halden bought 400 {counted} in 2020.", Brief("", (), [told], [lender]))
    assert is_accepted(draft, lambda _: Judgement(9, 9)) == is_told


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("2020: The old pier reopens.", True),
        ("In 2020, the old pier reopens.", True),
        ("2020: The pier reopens.", False),
    ],
)
def test_a_sentence_that_cuts_nothing_needs_no_judge_whatever_its_style(text, is_told):
    draft = Draft(text, Brief("", (), excerpts_of([("In 2020", "The old pier reopens.")]), []))
    assert is_accepted(draft, lambda _: Judgement(9, -9)) == is_told


@pytest.mark.parametrize(("before", "is_told"), [("Norvik reported an attack.", False), ("Norvik went down.", True)])
def test_a_correction_of_the_summary_so_far_is_not_left_out(before, is_told):
    told = excerpts_of([("In 2020", "Correction: there was no attack. The traffic came from a desktop app.")])
    draft = Draft("The traffic came from a desktop app.", Brief("", (before,), told, []))
    assert is_accepted(draft, lambda _: Judgement(9, 9)) == is_told


@pytest.mark.parametrize(("subject", "is_told"), [("The writer", True), ("The solicitor", False)])
def test_a_note_takes_no_subject_from_another_event(subject, is_told):
    lender, told = excerpts_of([("In 2020", "First call with solicitor."), ("In 2021", "Wrote to the MP.")])
    draft = Draft(f"{subject} wrote to the MP in 2021.", Brief("", (), [told], [lender]))
    assert is_accepted(draft, lambda _: Judgement(9, 9)) == is_told


def test_a_title_does_not_make_two_people_one():
    told, lender = excerpts_of([("In 2020", "Mr Lind is re-arrested over the funds."), ("In 2021", "Mr Kask resigns.")])
    draft = Draft("Kask was re-arrested in 2020.", Brief("", (), [told], [lender]), f"{told.text} {lender.text}")
    assert not is_accepted(draft, lambda _: Judgement(9, 9))


@pytest.mark.parametrize(("subject", "is_told"), [("The team", True), ("The backers", False)])
@pytest.mark.parametrize(("earlier", "we"), [("Backers pledge more.", "We"), ("Each backer pays more.", "We've")])
def test_we_are_not_those_whom_the_events_speak_of(subject, is_told, earlier, we):
    whole = f"{earlier} {we} sold the rights to Norvik."
    brief = Brief("", (), excerpts_of([("In 2020", f"{we} sold the rights to Norvik.")]), [])
    assert (
        is_accepted(Draft(f"{subject} sold the rights to Norvik.", brief, whole), lambda _: Judgement(9, 9)) == is_told
    )


@pytest.mark.parametrize(
    ("events", "text"),
    [
        (["Dose halved b/c of rash."], "The dose was halved because of a rash."),
        (["Survey: 4 m crack, est. 2 days to mend."], "A survey found a 4 metre crack, about 2 days to mend."),
        (["1.8. Live weather.", "Korean added."], "Version 1.8 added live weather."),
        (["It reaches full output.", "Sund pumped storage is called on."], "Sund pumped storage reached full output."),
    ],
)
def test_a_note_may_become_prose_if_the_writer_vouches_for_it(events, text):
    told, *others = excerpts_of([("In 2020", one) for one in events])
    bare = Brief("", (), [told], [])
    draft = Draft(text, bare._replace(background=lenders(text, bare, others)))
    assert [is_accepted(draft, lambda _, logit=logit: Judgement(logit, 9)) for logit in (9, -9)] == [True, False]


@pytest.mark.parametrize(
    ("event", "text"), [("✅", "It was sold two days later."), ("?!", "It sold."), ("It sold.", "…")]
)
def test_an_event_or_a_sentence_without_a_word_is_no_telling(event, text):
    draft = Draft(text, Brief("", ("Lind bought it.",), excerpts_of([("In 2020", event)]), []))
    assert doubts_about(draft, is_chinese=False) == ["is_garbled"]
    assert not is_accepted(draft, lambda _: Judgement(9, 9))
