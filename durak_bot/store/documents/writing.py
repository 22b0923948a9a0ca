"""The current format, written. Each name is spelt out, so renaming a field cannot change it.

Enums are given as text, which is encoded many times faster.
"""

from typing import Any

from durak_bot.rules import format_cards, to_snapshot
from durak_bot.table.clock import Turn
from durak_bot.table.deal import Deal, PastBout
from durak_bot.table.kinds import ChallengeTable, Search, StrangersTable, TournamentTable
from durak_bot.table.phases import Ended, Lobby, Player, Playing, RematchCall, Table
from durak_bot.table.seats import Person, Seat

Document = dict[str, Any]


def table(table: Table) -> Document:
    venue, kind = table.venue, table.kind
    document: Document = {
        "venue": venue and {"title": venue.title, "language": venue.language},
        "origin": str(table.origin),
        "rematch_of": table.rematch_of,
        "series_games": table.series_games,
        "rules": table.rules.differences(),
        "pace": str(table.pace),
        "seats": [_seat(seat) for seat in table.seats],
        "host_key": table.host_key,
        "active_at": table.active_at,
        "barred": table.barred,
        "booked": table.booked,
        "among_strangers": isinstance(kind, StrangersTable),
        "shuffle": table.shuffle and [table.shuffle.secret, table.shuffle.cut],
        "challenge": kind.message_id if isinstance(kind, ChallengeTable) else None,
        "takes_either": isinstance(kind, Search) and kind.takes_either,
        "round": _round(kind) if isinstance(kind, TournamentTable) else None,
    }
    if isinstance(table, Lobby):
        document |= {
            "next_key": table.next_key,
            "deals_by_itself": table.deals_by_itself,
            "offers_computer": table.offers_computer,
        }
    elif isinstance(table, Playing):
        document |= {"deal": _deal(table.deal), "players": [_player(p) for p in table.players]}
    elif isinstance(table, Ended):
        document |= {
            "deal": table.deal and _deal(table.deal),
            "outcome": {
                "going_out": table.outcome.going_out,
                "fools": table.outcome.fools,
                "forfeits": table.outcome.forfeits,
                "early": table.outcome.early,
                "keeps_places": table.outcome.keeps_places,
                "absent": table.outcome.absent,
                "excused": table.outcome.excused,
                "was_played": table.outcome.was_played,
                "closure": table.outcome.closure,
                "was_cut_short": table.outcome.was_cut_short,
                "epaulettes": table.outcome.epaulettes,
            },
            "fool_counts": [[key, count.fools, count.games] for key, count in table.fool_counts],
            "ratings": [[key, r.number, r.change, r.is_provisional] for key, r in table.ratings],
            "first_beaten": [[key, level] for key, level in table.first_beaten],
            "rematch": table.rematch and _rematch(table.rematch),
        }
    return document


def _round(kind: TournamentTable) -> list[object]:
    plan = kind.tournament_id, kind.round, kind.rounds, kind.ends_at
    return [*plan, kind.is_scored, kind.is_final, kind.leaving]


def _seat(seat: Seat) -> Document:
    return {
        "key": seat.key,
        "person": seat.person and _person(seat.person),
        "level": seat.level,
        "standing": str(seat.standing),
        "was_fool": seat.was_fool,
        "series_fools": seat.series_fools,
        "left_group": seat.left_group,
        "sat_at": seat.sat_at,
        "acted_at": seat.acted_at,
    }


def _person(person: Person) -> Document:
    return {
        "id": person.id,
        "name": person.name,
        "client_language": person.client_language,
        "language": person.language,
        "reachable": person.reachable,
        "pictures": person.pictures,
        "auto_pass": person.auto_pass,
        "four_colours": person.four_colours,
        "by_suit": person.by_suit,
        "speed": person.speed,
        "sound": person.sound,
        "reactions": person.reactions,
        "may_be_asked": person.may_be_asked,
    }


def _deal(deal: Deal) -> Document:
    return {
        "deck": format_cards(deal.deck),
        "last_fool": deal.last_fool,
        "game": to_snapshot(deal.game),
        "move_count": deal.move_count,
        "events": [[e.seat, e.kind, e.move and str(e.move), e.timed_out] for e in deal.events],
        "authors": deal.authors,
        "bouts": [_bout(bout) for bout in deal.bouts],
        "going_out": deal.going_out,
    }


def _bout(bout: PastBout) -> Document:
    return {
        "number": bout.number,
        "defender": bout.end.defender,
        "taken": bout.end.taken,
        "table": [format_cards(filter(None, pair)) for pair in bout.end.table],
        "authors": bout.authors,
    }


def _rematch(call: RematchCall) -> Document:
    return {
        "since": call.since,
        "accepted": call.accepted,
        "awaited": call.awaited,
        "declined": call.declined,
        "is_dealt": call.is_dealt,
    }


def _player(player: Player) -> Document:
    return {
        "turn": player.turn and _turn(player.turn),
        "missed_turns": player.missed_turns,
        "missed_throw_ins": player.missed_throw_ins,
        "slow_turns": player.slow_turns,
        "is_slow": player.is_slow,
        "declined": format_cards(sorted(player.declined)),
        "may_be_absent": player.may_be_absent,
        "passes_ahead": player.passes_ahead,
        "stop_vote_bout": player.stop_vote_bout,
        "has_forfeited": player.has_forfeited,
        "left_early": player.left_early,
        "is_tallied": player.is_tallied,
        "passes_at": player.passes_at,
        "moved_in_bout": player.moved_in_bout,
        "tips": sorted(map(str, player.tips)),
    }


def _turn(turn: Turn) -> Document:
    return {
        "task": str(turn.task),
        "began": turn.began,
        "id": turn.id,
        "since": turn.clock.since,
        "spent": turn.clock.spent,
        "is_running": turn.clock.is_running,
        "past_half": turn.past_half,
        "pauses": turn.pauses,
    }
