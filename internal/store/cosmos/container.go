package cosmos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/data/azcosmos"
)

const (
	pageSize      = 1000
	sessionHeader = "x-ms-session-token"
)

// container makes the requests to one container.
type container struct {
	sdk            *azcosmos.ContainerClient
	partitionField string
	session        session
}

// filter is a WHERE clause: across partitions, the service offers the Go SDK nothing more.
type filter struct {
	where     string
	argument  any       // the value of @argument
	partition partition // the only one that can match, if that is known
}

// page is one answer to a query. It can be empty and still have a continuation.
type page struct {
	rows         [][]byte
	continuation string
	serverTime   time.Time
}

func (c *container) page(ctx context.Context, window retryWindow, columns string, f filter, continuation string) (page, error) {
	options := &azcosmos.QueryOptions{PageSizeHint: pageSize, SessionToken: c.session.token()}
	if f.argument != nil {
		options.QueryParameters = []azcosmos.QueryParameter{{Name: "@argument", Value: f.argument}}
	}
	if continuation != "" {
		options.ContinuationToken = &continuation
	}
	query := fmt.Sprintf("SELECT %s FROM c WHERE %s", columns, f.where)
	var reply azcosmos.QueryItemsResponse
	_, err := retry(ctx, window, func(ctx context.Context) (err error) {
		reply, err = c.sdk.NewQueryItemsPager(query, azcosmos.NewPartitionKey(), options).NextPage(f.partition.in(ctx))
		return err
	})
	if err != nil {
		return page{}, err
	}
	header := reply.RawResponse.Header
	c.session.observe(header.Get(sessionHeader))
	result := page{rows: reply.Items, continuation: header.Get("x-ms-continuation")}
	if result.serverTime, err = http.ParseTime(header.Get("Date")); err != nil {
		result.serverTime = time.Now()
	}
	return result, nil
}

// query yields the matching items, with the given columns.
func (c *container) query(ctx context.Context, window retryWindow, columns string, f filter) iter.Seq2[item, error] {
	return func(yield func(item, error) bool) {
		for continuation, more := "", true; more; more = continuation != "" {
			page, err := c.page(ctx, window, columns, f, continuation)
			if err != nil {
				yield(item{}, err)
				return
			}
			for _, row := range page.rows {
				if it, err := c.parse(row); !yield(it, err) || err != nil {
					return
				}
			}
			continuation = page.continuation
		}
	}
}

// read is a point read, the cheapest request that there is. It returns the item, or none.
func (c *container) read(ctx context.Context, window retryWindow, at address) (copies, error) {
	reply, _, err := c.send(ctx, window, at, func(ctx context.Context, sdk *azcosmos.ContainerClient, id string) (azcosmos.ItemResponse, error) {
		return sdk.ReadItem(ctx, azcosmos.NewPartitionKey(), id, &azcosmos.ItemOptions{SessionToken: c.session.token()})
	})
	if isMissingItem(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	it, err := c.parse(reply.Value)
	return copies{it}, err
}

// send makes one request about an item.
func (c *container) send(ctx context.Context, window retryWindow, at address, request itemRequest) (reply azcosmos.ItemResponse, inDoubt bool, err error) {
	inDoubt, err = retry(ctx, window, func(ctx context.Context) (err error) {
		reply, err = request(at.partition.in(ctx), c.sdk, at.id)
		if refusal, ok := errors.AsType[*azcore.ResponseError](err); ok {
			// After a conflict, the next read must show the write that won.
			c.session.observe(refusal.RawResponse.Header.Get(sessionHeader))
		}
		return err
	})
	if err == nil {
		c.session.observe(reply.RawResponse.Header.Get(sessionHeader))
	}
	return reply, inDoubt, err
}

type itemRequest func(ctx context.Context, sdk *azcosmos.ContainerClient, id string) (azcosmos.ItemResponse, error)

func creation(body []byte) itemRequest {
	return func(ctx context.Context, sdk *azcosmos.ContainerClient, _ string) (azcosmos.ItemResponse, error) {
		return sdk.CreateItem(ctx, azcosmos.NewPartitionKey(), body, nil)
	}
}

func replacement(body []byte, etag string) itemRequest {
	return func(ctx context.Context, sdk *azcosmos.ContainerClient, id string) (azcosmos.ItemResponse, error) {
		return sdk.ReplaceItem(ctx, azcosmos.NewPartitionKey(), id, body, &azcosmos.ItemOptions{IfMatchEtag: new(azcore.ETag(etag))})
	}
}

func unconditionalDeletion(ctx context.Context, sdk *azcosmos.ContainerClient, id string) (azcosmos.ItemResponse, error) {
	return sdk.DeleteItem(ctx, azcosmos.NewPartitionKey(), id, nil)
}

func deletion(etag string) itemRequest {
	return func(ctx context.Context, sdk *azcosmos.ContainerClient, id string) (azcosmos.ItemResponse, error) {
		return sdk.DeleteItem(ctx, azcosmos.NewPartitionKey(), id, &azcosmos.ItemOptions{IfMatchEtag: new(azcore.ETag(etag))})
	}
}

// address is where an item is.
type address struct {
	id        string
	partition partition
}

// addressByID is where an item is in a container that is partitioned by id.
func addressByID(id string) address { return address{id, partitionOf(encode(id))} }

// partition is the value of a partition key as its header spells it. We write that header ourselves: the
// SDK misspells an emoji, which locations hold, and cannot name the partition of items without the field.
type partition string

func partitionOf(value json.RawMessage) partition {
	var decoded any
	if json.Unmarshal(value, &decoded) != nil {
		return "[{}]"
	}
	var header strings.Builder
	for _, unit := range utf16.Encode([]rune(string(encode([]any{decoded})))) {
		if unit < 0x7f {
			header.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&header, `\u%04x`, unit)
		}
	}
	return partition(header.String())
}

func (p partition) in(ctx context.Context) context.Context {
	if p == "" {
		return ctx
	}
	return policy.WithHTTPHeader(ctx, http.Header{"X-Ms-Documentdb-Partitionkey": {string(p)}})
}
