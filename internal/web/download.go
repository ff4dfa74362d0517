package web

import "encoding/json"

func (p *Pages) download(v *visit) error {
	data, err := p.config.Directory.Download(v.r.Context(), v.viewer.Owner)
	if err != nil {
		return err
	}
	body, err := json.MarshalIndent(data, "", "  ")
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "application/json")
	v.w.Header().Set("Content-Disposition", `attachment; filename="devglobe-data.json"`)
	_, _ = v.w.Write(append(body, '\n')) // it fails only when the visitor has left
	return nil
}
