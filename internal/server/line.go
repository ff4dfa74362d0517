package server

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// readLine reads a line of any length, and keeps enough of it to find the id of one that is too large.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = in.ReadSlice('\n'); len(line) < maxLineBytesKept {
			line = append(line, part...)
		}
	}
	const byteOrderMark = "\ufeff" // with which PowerShell starts a pipe
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark))), err
}

// decodeLine holds a line to the limits of an HTTP body, and returns its message or those of its batch.
func decodeLine(line []byte) ([]jsonrpc.Message, *jsonrpc.Error) {
	problem := tooLarge
	if len(line) <= maxBodyBytes {
		problem = checkShape(line)
	}
	if problem != "" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: problem}
	}
	if !json.Valid(line) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "The line is not JSON. Send one whole message on each line."}
	}
	notRPC := &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "The line is not a JSON-RPC 2.0 message."}
	texts := []json.RawMessage{line}
	if isBatch(line) {
		if texts = nil; json.Unmarshal(line, &texts) != nil || len(texts) == 0 {
			return nil, notRPC
		}
	}
	messages := make([]jsonrpc.Message, len(texts))
	for i, text := range texts {
		var err error
		if messages[i], err = jsonrpc.DecodeMessage(text); err != nil {
			return nil, notRPC
		}
	}
	return messages, nil
}

// idOf returns the id of a refused line if it can be read, so that the client does not wait for an answer.
func idOf(line []byte) jsonrpc.ID {
	var message struct{ ID any }
	_ = json.Unmarshal(line, &message)
	id, _ := jsonrpc.MakeID(message.ID)
	return id
}

// callID is valid only for a message that must be answered.
func callID(message jsonrpc.Message) jsonrpc.ID {
	if request, ok := message.(*jsonrpc.Request); ok {
		return request.ID
	}
	return jsonrpc.ID{}
}
