"""The files that people bring and take away: scenes, rosters, reports and exports."""
