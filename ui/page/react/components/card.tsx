import { styled } from "./styled";

export const Card = styled("div", "rounded-xl border bg-card text-card-foreground shadow-sm");
export const CardHeader = styled("div", "flex flex-col space-y-1.5 p-6");
export const CardTitle = styled("h3", "text-xl font-semibold leading-tight tracking-tight");
export const CardDescription = styled("div", "text-sm text-muted-foreground");
export const CardAction = styled("div", "self-end");
export const CardContent = styled("div", "px-6 pb-6");
export const CardFooter = styled("div", "flex items-center px-6 pb-6");
