package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/place/gazetteer"
)

// What no source has. Each file explains its columns.
var (
	//go:embed areas.tsv
	areas string
	//go:embed metros.tsv
	metros string
	//go:embed nicknames.tsv
	nicknames string
	//go:embed nationalities.tsv
	nationalities string
	//go:embed fictional.tsv
	fictional string
)

// areaProminence puts "Asia" and "Africa" before the towns of those names.
const areaProminence = 8

func rows(file string) (all [][]string) {
	for line := range strings.Lines(file) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			all = append(all, strings.Split(line, "\t"))
		}
	}
	return all
}

func (b *builder) addAreas() error {
	for _, row := range rows(areas) {
		id := b.add(gazetteer.Place{Kind: gazetteer.Area, Name: row[1], Prominence: areaProminence})
		for _, name := range row[2:] {
			b.name(id, gazetteer.Proper, name)
		}
		codes := strings.Fields(row[0])
		if len(codes) == 1 {
			b.byCode[codes[0]] = id
			b.addTerritoryNames(codes[0], worldLanguages)
		}
		for _, code := range codes {
			if !b.include(id, code) {
				return fmt.Errorf("areas.tsv: unknown code %q", code)
			}
		}
	}
	return nil
}

// include puts a country, or the countries of one of CLDR's groups, in an area.
func (b *builder) include(area gazetteer.ID, code string) (known bool) {
	if nation, ok := b.nations[b.byCode[code]]; ok {
		if !slices.Contains(nation.Areas, area) {
			nation.Areas = append(nation.Areas, area)
			b.nations[b.byCode[code]] = nation
		}
		return true
	}
	for _, g := range b.groups {
		if g.Code == code && g.Status == "" {
			for member := range strings.FieldsSeq(g.Contains) {
				known = b.include(area, member) || known
			}
		}
	}
	return known
}

var kinds = map[string]gazetteer.Kind{"region": gazetteer.Region, "county": gazetteer.County, "city": gazetteer.City}

func (b *builder) addNicknames() error {
	for _, row := range rows(nicknames) {
		id := b.byCode[row[0]]
		if parts := strings.SplitN(row[0], " ", 3); len(parts) == 3 {
			id = b.find(b.byCode[parts[0]], parts[2], kinds[parts[1]])
		}
		if id == 0 {
			return fmt.Errorf("nicknames.tsv: unknown place %q", row[0])
		}
		for _, name := range row[1:] {
			b.rename(id, name)
		}
	}
	for _, row := range rows(nationalities) {
		for _, entry := range row {
			code, adjective, _ := strings.Cut(entry, " ")
			if b.byCode[code] == 0 {
				return fmt.Errorf("nationalities.tsv: unknown code %q", code)
			}
			b.name(b.byCode[code], gazetteer.Nationality, adjective)
		}
	}
	return nil
}

// rename gives a place a nickname, in place of any weaker role that the sources gave that name.
func (b *builder) rename(id gazetteer.ID, name string) {
	role := gazetteer.Proper
	if name == strings.ToLower(name) && len(name) <= 4 {
		role = gazetteer.Code
	}
	spelling := gazetteer.Spelling(name)
	b.senses[spelling] = slices.DeleteFunc(b.senses[spelling], func(s gazetteer.Sense) bool { return s.Place == id })
	b.name(id, role, name)
}
