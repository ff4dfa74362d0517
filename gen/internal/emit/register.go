package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
)

func registerFile(plan *gocode.Package) *jen.File {
	file := newFile(plan)
	file.Anon("embed")
	file.Comment("//go:embed " + listingFile)
	file.Var().Id("listing").Index().Byte().Line()

	spec := dispatch("Spec").Add(members(
		member{"Name", jen.Id("ServerShortName")},
		member{"Title", jen.Id("ServerTitle")},
		member{"Version", jen.Id("ServerVersion")},
		member{"Instructions", jen.Id("ServerInstructions")},
		member{"Listing", jen.Id("listing")},
		member{"Errors", sliceOf("ErrorKind", plan.Errors, func(e gocode.Error) jen.Code { return jen.Id(kindVariable(e)) })},
		member{"Tools", sliceOf("Tool", plan.Tools, func(tool *gocode.Tool) jen.Code { return toolLiteral(plan, tool) })},
		member{"Prompts", sliceOf("Prompt", plan.Prompts, promptLiteral)},
		member{"Resources", sliceOf("Resource", plan.Resources, resourceLiteral)},
	))
	declare(file, "New returns the dispatcher that serves h. Its Server method gives the MCP server.",
		jen.Func().Id("New").Params(jen.Id("h").Id("Handlers"), jen.Id("options").Add(dispatch("Options"))).
			Params(jen.Op("*").Add(dispatch("Dispatcher")), jen.Error()).
			Block(jen.Id("spec").Op(":=").Add(spec), jen.Return(dispatch("New").Call(jen.Id("spec"), jen.Id("options")))))
	return file
}

// sliceOf is a slice literal of a type of package dispatch, or nil if there are no items.
func sliceOf[T any](typeName string, items []T, literal func(T) jen.Code) jen.Code {
	if len(items) == 0 {
		return nil
	}
	var literals []jen.Code
	for _, item := range items {
		literals = append(literals, literal(item))
	}
	return jen.Index().Add(dispatch(typeName)).Add(oneEachLine(literals))
}

func toolLiteral(plan *gocode.Package, tool *gocode.Tool) jen.Code {
	var auth, route jen.Code
	for _, scheme := range plan.Auth {
		if scheme.Name == tool.Auth {
			auth = jen.Id(scheme.Constant)
		}
	}
	if r := tool.Route; r != nil {
		route = dispatch("Route").Values(jen.Id("Method").Op(":").Lit(r.Method), jen.Id("Path").Op(":").Lit(r.Path), jen.Id("Status").Op(":").Lit(r.Status))
	}
	var codes []jen.Code
	for _, e := range plan.Errors {
		if slices.Contains(tool.Errors, e.Error) {
			codes = append(codes, jen.Id(e.Constant))
		}
	}
	adapter := "Handle"
	if tool.OutputType == "" {
		adapter = "HandleText"
	}
	return members(
		member{"Name", jen.Id(tool.Constant)},
		member{"Auth", auth},
		member{"Route", route},
		member{"Errors", jen.Index().Add(dispatch("Code")).Values(codes...)},
		member{"Handler", dispatch(adapter).Call(jen.Id("h").Dot(tool.Method))},
	)
}

func promptLiteral(prompt gocode.Prompt) jen.Code {
	arguments := sliceOf("PromptArgument", prompt.Input.Properties, func(argument *model.Property) jen.Code {
		return members(
			textMember("Name", argument.Name),
			textMember("Title", argument.Schema.Title),
			textMember("Description", argument.Schema.Description),
			member{"Required", jen.Lit(argument.Required)},
		)
	})
	return members(
		member{"Name", jen.Id(prompt.Constant)},
		textMember("Title", prompt.Title),
		textMember("Description", prompt.Description),
		member{"Arguments", arguments},
		textMember("Input", string(prompt.Input.Published().JSON())),
		textMember("Template", prompt.Template),
	)
}

func resourceLiteral(resource gocode.Resource) jen.Code {
	content := textMember("Text", resource.Text)
	if !resource.Static {
		content = member{"Read", jen.Id("h").Dot(resource.Method)}
	}
	return members(
		textMember("Name", resource.Name),
		member{"URI", jen.Id(resource.Constant)},
		textMember("Title", resource.Title),
		textMember("Description", resource.Description),
		textMember("MIMEType", resource.MIMEType),
		content,
	)
}
